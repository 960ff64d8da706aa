/** What the routers that follow Express's conventions have in common. */

export const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'options', 'head', 'all'];

export function methodsOf(verb: string): string[] {
  return verb === 'all' ? [] : [verb];
}
