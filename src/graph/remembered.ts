import type { Snapshot } from './snapshot.js';

/** What `create` gave when this key was first asked for. It is kept for as long as the key lives. */
export function keptIn<Key extends object, Value extends object>(
  cache: WeakMap<Key, Value>,
  key: Key,
  create: () => Value,
): Value {
  let value = cache.get(key);
  if (!value) cache.set(key, (value = create()));
  return value;
}

/** Caches a question's answers for as long as their snapshot lives, which is safe because it never changes. */
export function remembered<Key, Value>(
  compute: (snapshot: Snapshot, key: Key) => Value,
): (snapshot: Snapshot, key: Key) => Value {
  const caches = new WeakMap<Snapshot, Map<Key, Value>>();
  return (snapshot, key) => {
    const cache = keptIn(caches, snapshot, () => new Map<Key, Value>());
    if (!cache.has(key)) cache.set(key, compute(snapshot, key));
    return cache.get(key) as Value;
  };
}
