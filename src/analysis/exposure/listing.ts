/** Turns what was registered into exposures. */
import type { Snapshot } from '../../graph/snapshot.js';
import { stands, UNKNOWN_PART } from './evaluation/values.js';
import { guardsAmong } from './guards.js';
import { handlerOf } from './handlers.js';
import type { Exposure } from './model.js';
import { lineOf, placesOf, type Registration, type Registry, type Router } from './routers.js';

function exposuresOfEntry(snapshot: Snapshot, router: Router, entry: Registration, order: number): Exposure[] {
  if (entry.needsHandler && entry.handlers.length === 0) return [];
  const { kind = 'http', framework, spell } = router.type;
  const { source } = entry.at;
  const found = entry.handlers.flatMap((each) => handlerOf(snapshot, each, source) ?? []);
  const guards = [...(entry.guards ?? []), ...found.flatMap(({ wrappers }) => wrappers)];
  const methods = kind !== 'http' ? [undefined] : entry.methods?.length ? entry.methods : ['ANY'];
  return placesOf(router, { name: entry.name, guards, waivers: [] }, order).flatMap((place) =>
    methods.map((method) => ({
      kind,
      framework,
      method: method?.toUpperCase(),
      name: (spell?.(place.name) ?? place.name).replace(/(?:\{\?\})+/g, UNKNOWN_PART),
      path: source.path,
      line: lineOf(entry.at),
      handlers: [...new Set(found.flatMap(({ symbol }) => symbol ?? []))],
      inline: found.find(({ inline }) => inline)?.inline,
      guards: kind === 'cli' ? [] : guardsAmong(place),
    })),
  );
}

export function listExposures(snapshot: Snapshot, { routers }: Registry): Exposure[] {
  const distinct = new Map<string, Exposure>();
  for (const router of routers) {
    for (const { entry, order, trial } of router.registrations) {
      for (const each of stands(trial) ? exposuresOfEntry(snapshot, router, entry, order) : []) {
        const key = [each.path, each.line, each.method, each.name].join('\0');
        // Of two ways to the same route, the less guarded one matters.
        if (each.guards.length < (distinct.get(key)?.guards.length ?? Infinity)) distinct.set(key, each);
      }
    }
  }
  return [...distinct.values()];
}
