/** The name that a package most likely declares, going by the conventions for import paths. */
export function guessPackageName(importPath: string): string {
  const last =
    importPath
      .replace(/\/v\d+$/, '')
      .split('/')
      .at(-1) ?? '';
  return last
    .replace(/\.v\d+$/, '')
    .replace(/^go-|[-.]go$/g, '')
    .replace(/[-.]/g, '');
}

export function isExported(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}
