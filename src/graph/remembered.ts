import type { Snapshot } from './snapshot.js';

/** Caches a question's answers for as long as their snapshot lives, which is safe because it never changes. */
export function remembered<Key, Value>(
  compute: (snapshot: Snapshot, key: Key) => Value,
): (snapshot: Snapshot, key: Key) => Value {
  const caches = new WeakMap<Snapshot, Map<Key, Value>>();
  return (snapshot, key) => {
    let cache = caches.get(snapshot);
    if (!cache) caches.set(snapshot, (cache = new Map<Key, Value>()));
    if (!cache.has(key)) cache.set(key, compute(snapshot, key));
    return cache.get(key) as Value;
  };
}
