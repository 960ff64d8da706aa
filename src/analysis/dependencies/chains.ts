/** Why a dependency is there. */
import type { Dependency, Inventory } from './model.js';

export interface Chains {
  /** The shortest chain from a declared dependency, ending with the one asked about. Empty if none is recorded. */
  readonly via: Dependency[];
  /** The declared dependencies that bring it in, nearest first. A declared one is among its own. */
  readonly roots: Dependency[];
}

const usersByInventory = new WeakMap<Inventory, Map<Dependency, Dependency[]>>();

function usersIn(inventory: Inventory): Map<Dependency, Dependency[]> {
  let users = usersByInventory.get(inventory);
  if (!users) {
    users = new Map(inventory.dependencies.map((dependency) => [dependency, []]));
    for (const user of inventory.dependencies) for (const used of user.dependsOn) users.get(used)?.push(user);
    usersByInventory.set(inventory, users);
  }
  return users;
}

export function chainsOf(inventory: Inventory, dependency: Dependency): Chains {
  const users = usersIn(inventory);
  const next = new Map<Dependency, Dependency | undefined>([[dependency, undefined]]);
  for (const used of next.keys()) for (const user of users.get(used) ?? []) if (!next.has(user)) next.set(user, used);
  const roots = [...next.keys()].filter(({ isDirect }) => isDirect);
  const via: Dependency[] = [];
  // For a dependency that ships, a chain through a development tool would explain the wrong thing.
  const start = roots.find(({ isDev }) => isDev === dependency.isDev) ?? roots[0];
  for (let step = start; step; step = next.get(step)) via.push(step);
  return { via, roots };
}
