/** Where the user is. Invariant: a page's whole state is in its link, as `/ui/PAGE?name=value`. */
import { useMemo, useSyncExternalStore } from 'react';

export type Params = Readonly<Record<string, string | number | boolean | null | undefined>>;

export interface Place {
  readonly page: string;
  readonly params: Readonly<Record<string, string | undefined>>;
}

/** Every link keeps these, unless it gives them itself. */
const KEPT = ['org', 'repo'];

function subscribe(onChange: () => void): () => void {
  addEventListener('popstate', onChange);
  return () => removeEventListener('popstate', onChange);
}

export function placeOf(href: string): Place {
  const { pathname, searchParams } = new URL(href);
  return { page: /^\/ui\/([^/]+)/.exec(pathname)?.[1] ?? 'overview', params: Object.fromEntries(searchParams) };
}

export function useHref(): string {
  return useSyncExternalStore(subscribe, () => location.href);
}

export function usePlace(): Place {
  const href = useHref();
  return useMemo(() => placeOf(href), [href]);
}

/** With its `?`. Values that are empty, false or missing are left out. */
export function queryOf(params: Params): string {
  const given = Object.entries(params).filter(([, value]) => value || value === 0);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  // A query may hold slashes, and paths are easier to read with them.
  return query && `?${query.replaceAll('%2F', '/')}`;
}

export function hrefOf(page: string, params: Params = {}): string {
  const current = placeOf(location.href).params;
  return `/ui/${page}${queryOf({ ...Object.fromEntries(KEPT.map((name) => [name, current[name]])), ...params })}`;
}

/** The link of this page, with some parameters changed. */
export function hrefWith(changes: Params): string {
  const { page, params } = placeOf(location.href);
  return hrefOf(page, { ...params, ...changes });
}

export function navigate(href: string, { replace = false } = {}): void {
  // A step that leads nowhere would make the Back button seem dead.
  const isHere = new URL(href, location.href).href === location.href;
  history[replace || isHere ? 'replaceState' : 'pushState'](null, '', href);
  dispatchEvent(new PopStateEvent('popstate'));
}

/** For filters, whose every change should not be a step of the Back button. */
export function setParams(changes: Params): void {
  navigate(hrefWith(changes), { replace: true });
}
