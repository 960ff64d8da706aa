/** The handlers of the routes that a task requests, as in "`GET /users/7` gives a 500". */
import type { Exposure } from '../exposure/model.js';
import { MAX_NAMESAKES, preferring, type Clue } from './clue.js';
import { fileAt, unitAt, type Corpus } from './corpus.js';
import type { RequestMention } from './mentions.js';

// In every framework's spelling: `:id`, `{id}`, `<int:id>`, `*rest`, `(?P<id>\d+)`.
const PARAMETER = /[:{<*([]/;
// One that takes all the rest: `*rest`, `{*rest}`, `<path:rest>`, `{rest:path}`, `{rest...}`, `(?P<rest>.+)`.
const REST = /^\{?\*|^<path:|(?::path|\.\.\.)\}$|\.[*+]\)?$/;
// `:id?` and `{id?}`, but not the `{?}` of a part that could not be worked out.
const OPTIONAL = /\w\?\}?$/;
// What the route reader puts for a prefix that it could not work out. In Django no slash follows it.
const UNKNOWN_PREFIX = /^\/?\{\?\}/;
// What stands for no text of a request: anchors, escapes and an optional last slash.
const SYNTAX = /[\\^]|\{\$\}$|(?:\/\?)?\$?$/g;
// A slash in a class of characters, as in `[^/]+`, divides nothing.
const CHARACTER_CLASS = /\[[^\][]*\]/g;
// Several routes may fit, of which one is meant.
const SHARED_STRENGTH = 0.9;

// ASP.NET and Express disregard case.
const segmentsOf = (path: string): string[] => path.toLowerCase().split('/').filter(Boolean);

function serves(segments: readonly string[], request: readonly string[]): boolean {
  if (request.length > segments.length && !REST.test(segments.at(-1) ?? '')) return false;
  return segments.every((segment, at) =>
    at < request.length ? PARAMETER.test(segment) || segment === request[at] : OPTIONAL.test(segment),
  );
}

/** How many of the route's segments the request spells out, or 0 if it is not that route. */
function fitOf(route: string, request: readonly string[]): number {
  const segments = segmentsOf(route.replace(UNKNOWN_PREFIX, '').replace(CHARACTER_CLASS, '[]').replace(SYNTAX, ''));
  const starts = UNKNOWN_PREFIX.test(route) ? [...request.keys()] : [0];
  if (!starts.some((start) => serves(segments, request.slice(start)))) return 0;
  return segments.filter((segment) => !PARAMETER.test(segment)).length;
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
