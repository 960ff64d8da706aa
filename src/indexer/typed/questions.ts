/** Which sites of a file a compiler is asked about: every call, and whatever else did not resolve. */
import type { Site } from '../../facts/file-facts.js';
import type { EdgeKind } from '../../facts/links.js';
import type { IndexedFile } from '../../graph/file-set.js';
import { isLink } from '../../graph/link-table.js';
import { isCallKind } from '../../graph/model.js';
import type { AskedPlace, NamePlace } from '../../toolchain/compiler.js';

export interface Question extends AskedPlace {
  readonly owner: number;
  /** The kind of edge that the site asks for. Its target may refine that. */
  readonly kind: EdgeKind;
  readonly isExact: boolean;
}

const NAMING_KINDS: ReadonlySet<EdgeKind> = new Set([
  'reads',
  'writes',
  'references',
  'uses_type',
  'extends',
  'implements',
  'binds',
]);

export function placeKey({ line, column, name }: NamePlace): string {
  return `${line}:${column}:${name}`;
}

export function questionsOf(file: IndexedFile, sites: readonly Site[]): Question[] {
  const rows = file.links.allRows();
  const ownPlaces = new Set(rows.filter((row) => isLink(row) || row.reason !== 'external').map(placeKey));
  const questions = new Map<string, Question>();
  const add = (
    { owner, line, column, name }: Omit<Question, 'kind' | 'isExact'>,
    kind: EdgeKind,
    isExact = false,
  ): void => {
    const question = {
      owner,
      line,
      column,
      name,
      kind,
      isExact,
      seemsExternal: !ownPlaces.has(placeKey({ line, column, name })),
    };
    const key = `${placeKey(question)}:${isCallKind(kind) ? 'call' : kind}`;
    if (!questions.has(key)) questions.set(key, question);
  };
  for (const site of sites) {
    const { op, of } = site.expression;
    if (site.kind === 'call' || site.kind === 'construct')
      add(site, site.kind === 'call' ? 'calls' : 'instantiates', op === 'member' && of?.op === 'super');
  }
  // Only linking can tell that `f[T](x)` is a call, so the rows add calls too.
  for (const row of rows)
    if (isCallKind(row.kind) || (!isLink(row) && row.reason !== 'external' && NAMING_KINDS.has(row.kind)))
      add(row, row.kind);
  return [...questions.values()].sort((a, b) => a.line - b.line || a.column - b.column);
}
