/** How names are spelled in facts. Each kind of thing has names of its own, and only properties and constants keep their case. */

export const ROOT_NAMESPACE = 'php';
export const ARRAY = '__array';

export function className(name: string): string {
  return name.toLowerCase();
}

export function methodName(name: string): string {
  return `${name.toLowerCase()}()`;
}

/** Unlike a method's, since a class may have the name of a namespace. */
export function functionName(name: string): string {
  return `${name.toLowerCase()}{}`;
}

export function propertyName(name: string): string {
  return `$${name}`;
}

export function constantName(name: string): string {
  return `#${name}`;
}

/** A key of an array whose shape is documented. */
export function keyName(key: string): string {
  return `[${key}]`;
}

/** The full name that these segments have inside `namespace`. */
export function inside(namespace: string, segments: readonly string[]): string {
  return [namespace, ...segments.filter((segment) => segment !== '').map(className)].join('.');
}
