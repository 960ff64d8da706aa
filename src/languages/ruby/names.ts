/** How names are spelled in facts. Constants stay as they are written. */

export const ROOT_NAMESPACE = 'ruby';
/** The keyword under which a block is passed. */
export const BLOCK = '&';

/** A method may be named like a constant. */
export function methodName(name: string): string {
  return `${name}()`;
}

/** For `@name` and `@@name`, since a leading `@` marks the evaluator's own names. */
export function fieldName(name: string): string {
  return `.${name}`;
}
