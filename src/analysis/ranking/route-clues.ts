/** The handlers of the routes that a task requests, as in "`GET /users/7` gives a 500". */
import type { Exposure } from '../exposure/model.js';
import { MAX_NAMESAKES, preferring, type Clue } from './clue.js';
import { fileAt, unitAt, type Corpus } from './corpus.js';
import type { RequestMention } from './mentions.js';

// In every framework's spelling: `:id`, `{id}`, `<int:id>`, `*rest`, `(?P<id>\d+)`.
const PARAMETER = /[:{<*([]/;
// What the route reader puts for a prefix that it could not work out.
const UNKNOWN_PREFIX = '{?}';
// Several routes may fit, of which one is meant.
const SHARED_STRENGTH = 0.9;

const segmentsOf = (path: string): string[] => path.split('/').filter(Boolean);

/** How many of the route's segments the request spells out, or 0 if it is not that route. */
function fitOf(route: string, request: readonly string[]): number {
  const all = segmentsOf(route.replace(/\^|\??\$$/g, ''));
  const isOpen = all[0] === UNKNOWN_PREFIX;
  const segments = isOpen ? all.slice(1) : all;
  const skipped = request.length - segments.length;
  if (isOpen ? skipped < 0 : skipped !== 0) return 0;
  const fixed = [...segments.entries()].filter(([, segment]) => !PARAMETER.test(segment));
  return fixed.every(([at, segment]) => segment === request[skipped + at]) ? fixed.length : 0;
}

/** A handler that has no name is found by its line. */
function placesOf({ handlers, inline, path, line }: Exposure, corpus: Corpus): Omit<Clue, 'kind' | 'strength'>[] {
  if (handlers.length > 0 && !inline)
    return handlers.slice(0, MAX_NAMESAKES).map((symbol) => ({ path: symbol.file.path, symbol, line: undefined }));
  const [file, at] = [fileAt(corpus, path), inline?.startLine ?? line];
  return file ? [{ path, symbol: unitAt(file, at) ?? file.symbols()[0], line: at }] : [];
}

function cluesFor({ method, path }: RequestMention, routes: readonly Exposure[], corpus: Corpus): Clue[] {
  const request = segmentsOf(path);
  const fits = routes.map((route) => ({ route, fit: fitOf(route.name, request) })).filter(({ fit }) => fit > 0);
  const best = fits.reduce((most, { fit }) => Math.max(most, fit), 0);
  const closest = fits.filter(({ fit }) => fit === best).map(({ route }) => route);
  const meant = preferring(closest, (route) => route.method === (method ?? 'GET'));
  if (meant.length > MAX_NAMESAKES) return [];
  const strength = meant.length === 1 ? 1 : SHARED_STRENGTH;
  return meant.flatMap((route) =>
    placesOf(route, corpus).map((place): Clue => ({ kind: 'route', ...place, strength })),
  );
}

export function routeClues(
  corpus: Corpus,
  requests: readonly RequestMention[],
  exposures: readonly Exposure[],
): Clue[] {
  const routes = exposures.filter(({ kind }) => kind === 'http');
  return requests.flatMap((request) => cluesFor(request, routes, corpus));
}
