/** How names are spelled in facts. Every language of the JVM uses the same, so that each can call the others. */

export const ROOT_NAMESPACE = 'jvm';
export const CONSTRUCTOR = '@new';
export const ARRAY = '__array';

/** A method and a field may have the same name. */
export function methodName(name: string): string {
  return `${name}()`;
}
