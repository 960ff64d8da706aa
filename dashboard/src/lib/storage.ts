/** What the browser keeps between visits. A browser that refuses to keep anything still works until the page closes. */
type Name = 'api-key' | 'key' | 'org' | 'repo' | 'theme';

const fallback = new Map<Name, string | undefined>();

export function recalled(name: Name): string | undefined {
  try {
    return localStorage.getItem(`sextant.${name}`) ?? undefined;
  } catch {
    return fallback.get(name);
  }
}

export function remember(name: Name, value: string | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(`sextant.${name}`);
    else localStorage.setItem(`sextant.${name}`, value);
  } catch {
    fallback.set(name, value);
  }
}
