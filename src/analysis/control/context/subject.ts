/** What a context is about. Invariant: never the whole repository for want of anything narrower. */
import type { CodeSymbol } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { readGitState } from '../../../workspace/git-state.js';
import { comparePaths } from '../../../workspace/paths.js';
import { holderOf } from '../../change/symbol-changes.js';
import { roleOf } from '../../structure/roles.js';
import { matcherOf, patternsMatchingNone } from '../boundaries.js';
import type { Basis } from './basis.js';
import { symbolsWithQualname } from './qualnames.js';

export interface SubjectRequest {
  /** As `patternsOf` gives them. */
  readonly paths: readonly string[];
  readonly symbols: readonly string[];
  readonly isChangedScope: boolean;
}

export interface Subject {
  readonly source: 'explicit' | 'intent' | 'changed_scope';
  /** The files that are looked at, those of named symbols included. */
  readonly files: readonly string[];
  /** With those beyond the limit. */
  readonly fileCount: number;
  /** The files that are the subject as a whole. */
  readonly wholeFiles: ReadonlySet<string>;
  readonly named: readonly CodeSymbol[];
  /** The named symbols and all that they hold, and every symbol of the whole files. */
  readonly symbols: ReadonlySet<CodeSymbol>;
  /** Paths and symbols that name nothing in the run. */
  readonly unresolved: readonly string[];
  /** Whether git could not say what is uncommitted. */
  readonly lacksGit: boolean;
}

// A budget of 200 entries says little about more files than this, and each costs a walk of its symbols' users.
export const MAX_SUBJECT_FILES = 50;

/** Without locals and callbacks, which count as what holds them. */
export function declarationsOf(snapshot: Snapshot, { symbols }: Subject): CodeSymbol[] {
  return [...symbols].filter((symbol) => holderOf(snapshot, symbol) === symbol);
}

function withContents(snapshot: Snapshot, symbol: CodeSymbol): CodeSymbol[] {
  // By name and not by parent, since a method may stand apart from its type.
  const isInside = ({ qualifiedName }: CodeSymbol): boolean => qualifiedName.startsWith(`${symbol.qualifiedName}.`);
  const held = new Set([symbol]);
  const all = snapshot.symbolsIn(symbol.file.path);
  for (const each of all) if (isInside(each) || held.has(all[each.parent] as CodeSymbol)) held.add(each);
  return [...held];
}

export async function subjectOf(root: string, basis: Basis, request: SubjectRequest): Promise<Subject> {
  const { snapshot, manifest, intent } = basis;
  const isExplicit = request.paths.length + request.symbols.length > 0;
  const source = isExplicit ? 'explicit' : intent && !request.isChangedScope ? 'intent' : 'changed_scope';
  const patterns = source === 'intent' ? (intent?.boundaries.allowed ?? []) : request.paths;
  const git = source === 'changed_scope' ? await readGitState(root) : undefined;
  const paths = [...manifest.keys()];
  const forbidding = matcherOf(source === 'intent' ? (intent?.boundaries.do_not_touch ?? []) : []);
  const matched = git?.changed ?? paths.filter(matcherOf(patterns)).filter((path) => !forbidding(path));

  const resolved = request.symbols.map((written) => ({ written, found: symbolsWithQualname(snapshot, written) }));
  const allNamed = [...new Set(resolved.flatMap(({ found }) => found))];
  const rankOf = (path: string): number => {
    const info = snapshot.files.get(path)?.info;
    return info ? Number(roleOf(info) !== 'source') : 2;
  };
  const ranked = matched.toSorted((a, b) => rankOf(a) - rankOf(b) || comparePaths(a, b));
  const all = [...new Set([...allNamed.map(({ file }) => file.path), ...ranked])];
  const files = all.slice(0, MAX_SUBJECT_FILES);
  const wholeFiles = new Set(ranked.filter((path) => files.includes(path)));
  const named = allNamed.filter(({ file }) => files.includes(file.path));
  return {
    source,
    files,
    fileCount: all.length,
    wholeFiles,
    named,
    symbols: new Set([
      ...named.flatMap((symbol) => withContents(snapshot, symbol)),
      ...[...wholeFiles].flatMap((path) => snapshot.symbolsIn(path)),
    ]),
    unresolved: [
      ...patternsMatchingNone(patterns, paths),
      ...resolved.flatMap(({ written, found }) => (found.length === 0 ? written : [])),
    ],
    lacksGit: source === 'changed_scope' && !git,
  };
}
