/** The files that say how a project is tested, as they are on disk, which is where the commands will run. */
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { WorkspaceConfig } from '../../workspace/config.js';
import { childOf } from '../../workspace/paths.js';
import { readText } from '../../workspace/source-text.js';

export interface Checkout {
  readonly snapshot: Snapshot;
  readonly config: WorkspaceConfig;
  /** The paths that the change touches. */
  readonly changed: readonly string[];
  /** Whether any of the names is in the folder. Ignored files count, as a lock file or an environment may be. */
  has(folder: string, ...names: readonly string[]): boolean;
  /** Sorted. Empty for a folder that is not there. */
  namesIn(folder: string): readonly string[];
  /** Empty for a file that is not there. */
  text(folder: string, name: string): string;
}

function memoized<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

/** It remembers what it reads, so make one for each question. */
export function checkoutOf(project: Project, snapshot: Snapshot, changed: readonly string[] = []): Checkout {
  const exists = memoized((path) => existsSync(join(project.root, path)));
  const textOf = memoized((path) => (exists(path) ? (readText(project.root, path) ?? '') : ''));
  return {
    snapshot,
    config: project.view().config,
    changed,
    has: (folder, ...names) => names.some((name) => exists(childOf(folder, name))),
    namesIn: memoized((folder) => (exists(`${folder}/`) ? readdirSync(join(project.root, folder)).sort() : [])),
    text: (folder, name) => textOf(childOf(folder, name)),
  };
}

/** Keeps a question's answers for as long as their checkout lives. */
export function perCheckout<Value>(
  compute: (checkout: Checkout, key: string) => Value,
): (checkout: Checkout, key: string) => Value {
  const answers = new WeakMap<Checkout, (key: string) => Value>();
  return (checkout, key) => {
    const answer = answers.get(checkout) ?? memoized((each) => compute(checkout, each));
    answers.set(checkout, answer);
    return answer(key);
  };
}
