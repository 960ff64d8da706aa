/** What the graph says about merging a group of copies: which to keep, where, and who depends on each. */
import { walkCalls } from '../../graph/call-walk.js';
import { callersOf, possibleSitesOf } from '../../graph/calls.js';
import { isMember, overriddenBy } from '../../graph/hierarchy.js';
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { folderOf } from '../../workspace/paths.js';
import { reachableFrom } from '../structure/digraph.js';
import { fileGraphOf } from '../structure/file-graph.js';
import { moduleOf } from '../structure/roles.js';
import { differencesAmong, type Difference } from './differences.js';
import type { CloneGroup } from './index.js';

export interface CopyUse {
  readonly symbol: CodeSymbol;
  /** Outside tests. */
  readonly callers: readonly CodeSymbol[];
  readonly possibleCallers: number;
  readonly tests: readonly CodeSymbol[];
  readonly isOverride: boolean;
  /** Another copy has its name in its package, so a build uses only one of them. */
  readonly isAlternative: boolean;
}

export interface MergePlan {
  readonly kept: CodeSymbol;
  readonly name: string;
  /** A file, or the folder for a new one. */
  readonly home: { readonly path: string; readonly isNew: boolean };
  readonly approach: 'reuse' | 'parameterize' | 'extract';
  readonly uses: readonly CopyUse[];
  readonly differences: readonly Difference[];
}

export const TEST_DEPTH = 3;
// Each costs a walk of its callers.
const MAX_EXAMINED = 30;
const NAME_WORD = /[A-Z]+(?![a-z])|[A-Z]?[^A-Z_]+/g;

function useOf(snapshot: Snapshot, symbol: CodeSymbol, members: readonly CodeSymbol[]): CopyUse {
  const parent = symbol.kind === 'callback' ? snapshot.parentOf(symbol) : undefined;
  const called = parent && parent.kind !== 'module' ? parent : symbol;
  const callers = callersOf(snapshot, called).map(({ caller }) => caller);
  const reaching = walkCalls(snapshot, [called], 'callers', TEST_DEPTH).steps.map(({ caller }) => caller);
  const isTwin = (other: CodeSymbol): boolean =>
    other.file !== symbol.file &&
    other.qualifiedName === symbol.qualifiedName &&
    moduleOf(other.file) === moduleOf(symbol.file);
  return {
    symbol,
    callers: [...new Set(callers)].filter((caller) => !caller.isTest && caller !== symbol),
    possibleCallers: possibleSitesOf(snapshot, called).length,
    tests: [...new Set(reaching)].filter(({ isTest }) => isTest),
    isOverride: isMember(symbol) && overriddenBy(snapshot, symbol).length > 0,
    isAlternative: members.some(isTwin),
  };
}

/** Whether the other copies could import this one's module without closing a cycle. */
function canBeHome(snapshot: Snapshot, { file }: CodeSymbol, members: readonly CodeSymbol[]): boolean {
  const others = new Set(members.map((member) => moduleOf(member.file)));
  others.delete(moduleOf(file));
  if (others.size === 0) return true;
  const { files, imports } = fileGraphOf(snapshot);
  const starts = files.flatMap(({ info }, node) => (moduleOf(info) === moduleOf(file) && !info.isTest ? node : []));
  const reached = [...reachableFrom(imports, starts)].flatMap((node) => files[node] ?? []);
  return !file.isTest && !reached.some(({ info }) => others.has(moduleOf(info)));
}

function commonFolderOf(members: readonly CodeSymbol[]): string {
  let folder = folderOf(members[0]?.file.path ?? '');
  while (folder !== '' && !members.every(({ file }) => file.path.startsWith(`${folder}/`))) folder = folderOf(folder);
  return `${folder || '.'}/`;
}

/** The kept name without the words that tell the copies apart, where that leaves a name that is free. */
function sharedNameOf(snapshot: Snapshot, kept: CodeSymbol, members: readonly CodeSymbol[]): string {
  const wordsOf = ({ name }: CodeSymbol): string[] => name.match(NAME_WORD) ?? [];
  const has = (member: CodeSymbol, word: string): boolean =>
    wordsOf(member).some((each) => each.toLowerCase() === word.toLowerCase());
  const own = wordsOf(kept);
  const shared = own.filter((word) => members.every((member) => has(member, word)));
  if (shared.length === own.length || shared.length < 2 || shared[0] !== own[0]) return kept.name;
  const name = shared.join(/[^_]_/.test(kept.name) ? '_' : '');
  return snapshot.symbolsNamed(name, (file) => moduleOf(file) === moduleOf(kept.file)).length > 0 ? kept.name : name;
}

export function mergePlanOf(snapshot: Snapshot, { kind, members }: CloneGroup): MergePlan {
  const examined = members.slice(0, MAX_EXAMINED);
  const uses = examined.map((symbol) => useOf(snapshot, symbol, members));
  const ranked = uses
    .toSorted((a, b) => b.callers.length - a.callers.length || b.tests.length - a.tests.length)
    .map(({ symbol }) => symbol);
  const host = ranked.find((symbol) => canBeHome(snapshot, symbol, members));
  const kept = host ?? (ranked[0] as CodeSymbol);
  const differences = differencesAmong(snapshot, kept, examined, kind === 'exact');
  const approach = kind === 'near' ? 'extract' : differences.length > 0 ? 'parameterize' : 'reuse';
  return {
    kept,
    name: approach === 'reuse' ? kept.name : sharedNameOf(snapshot, kept, members),
    home: host ? { path: host.file.path, isNew: false } : { path: commonFolderOf(members), isNew: true },
    approach,
    uses,
    differences,
  };
}
