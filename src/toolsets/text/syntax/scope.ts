/** The files that a search by syntax reads, and the grammar of each. */
import { grammarsOfFile, type Grammar } from '../../../search/syntax/grammars.js';
import { isComponent } from '../../../search/syntax/components.js';
import { existsOnDisk, notIndexed, workspacePathOf } from '../../../toolkit/file-lookup.js';
import type { RepositoryIndex } from '../../../toolkit/tool.js';
import { quoted } from '../../../toolkit/wording.js';
import { createFileRules } from '../../../workspace/file-rules.js';
import { compileGlobs } from '../../../workspace/globs.js';
import { InputError } from '../../../workspace/input-error.js';
import { comparePaths, isWithin } from '../../../workspace/paths.js';
import { interpreterOf } from '../../../workspace/source-text.js';
import type { Query } from './arguments.js';
import { CODE_GRAMMARS } from './query.js';

export interface ScopedFile {
  readonly path: string;
  /** One, except for a component, whose text decides. */
  readonly grammars: readonly Grammar[];
}

function testOf({ snapshot }: RepositoryIndex, listed: readonly string[], written: string): (path: string) => boolean {
  const path = workspacePathOf(snapshot, written);
  // A folder such as `app/[id]` looks like a pattern.
  if (/[*?{[]/.test(written) && !existsOnDisk(snapshot, path)) {
    const selects = compileGlobs([path]);
    if (listed.some((each) => selects(each))) return (each) => selects(each) === true;
    throw new InputError('unknown_file', `No file matches ${quoted(written)}; widen the pattern or leave it out.`);
  }
  if (listed.some((each) => isWithin(each, path))) return (each) => isWithin(each, path);
  throw notIndexed(snapshot, written);
}

function pathsIn(index: RepositoryIndex, paths: readonly string[]): string[] {
  const { entries, config } = index.project.view();
  const rules = createFileRules(config);
  const listed = [...entries.keys()].filter((path) => rules.isIndexed(path)).sort(comparePaths);
  const wanted = paths.filter((path) => !path.startsWith('!')).map((path) => testOf(index, listed, path));
  const unwanted = compileGlobs(paths.filter((path) => path.startsWith('!')).map((path) => path.slice(1)));
  return listed.filter((path) => (wanted.length === 0 || wanted.some((test) => test(path))) && !unwanted(path));
}

/** By path. Without `named`, styles and markup are searched only where there is no code. */
export function filesInScope(
  index: RepositoryIndex,
  { paths = [], lang }: Query,
  named: readonly Grammar[] | undefined,
): ScopedFile[] {
  const extension = `.${lang?.trim().toLowerCase()}`;
  const all = pathsIn(index, paths)
    .filter((path) => !isComponent(extension) || path.toLowerCase().endsWith(extension))
    .map((path) => ({ path, grammars: grammarsOfFile(path, () => interpreterOf(index.project.root, path)) }));
  const hasCode = all.some(({ grammars }) => grammars.some((each) => CODE_GRAMMARS.includes(each)));
  const wanted = named ?? (hasCode ? CODE_GRAMMARS : undefined);
  const headerGrammar = all.some(({ grammars }) => grammars[0] === 'cpp') ? 'cpp' : 'c';
  return all.flatMap(({ path, grammars }) => {
    const fitting = grammars.filter((each) => wanted?.includes(each) ?? true);
    const isOpenHeader = fitting.length > 1 && fitting.includes('c');
    return fitting.length === 0 ? [] : { path, grammars: isOpenHeader ? [headerGrammar] : fitting };
  });
}

/** The one with the most files first. */
export function grammarsAmong(files: readonly ScopedFile[]): Grammar[] {
  const counts = new Map<Grammar, number>();
  for (const { grammars } of files) for (const each of grammars) counts.set(each, (counts.get(each) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([grammar]) => grammar);
}
