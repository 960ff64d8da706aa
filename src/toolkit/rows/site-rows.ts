/** How a place in the code appears in an answer: its line, the symbol around it and its text. */
import type { GapReason } from '../../facts/links.js';
import type { SitePlace, UnresolvedSite } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Data, Row } from '../report.js';
import { labelOf } from './symbol-rows.js';
import { counted, tagsOf } from '../wording.js';

const MAX_LINE_LENGTH = 140;
// What leads up to a name, its receiver above all, says less than the arguments after it.
const CHARACTERS_BEFORE_NAME = 50;

export const GAP_WORDING: Readonly<Record<GapReason | 'external', string>> = {
  external: 'through a dependency',
  'unknown-receiver': 'receiver of unknown type',
  'no-such-member': 'not declared by the receiver',
  'unbound-name': 'name not in scope',
  'missing-module': 'module not found',
  'missing-export': 'not exported by the module',
  'function-value': 'local function value',
  limit: 'too complex to resolve',
};

/** A line without its indentation, and when it is long, only the part around a column. */
export function excerptOf(line: string, column: number): string {
  const whole = line.trim();
  if (whole.length <= MAX_LINE_LENGTH) return whole;
  const at = column - 1 - (line.length - line.trimStart().length);
  const start = Math.max(Math.min(at - CHARACTERS_BEFORE_NAME, whole.length - MAX_LINE_LENGTH), 0);
  const end = start + MAX_LINE_LENGTH;
  const part = whole.slice(start, end).replace(/^[\uDC00-\uDFFF]|[\uD800-\uDBFF]$/g, '');
  return `${start > 0 ? '…' : ''}${part}${end < whole.length ? '…' : ''}`;
}

export function siteText(snapshot: Snapshot, { source, line, column }: SitePlace): string {
  return excerptOf(snapshot.linesOf(source.file.path)[line - 1] ?? '', column);
}

/** `marks` qualify the site in the text, and `extra` says the same in the data. */
export function siteRow(snapshot: Snapshot, site: SitePlace, marks: readonly string[] = [], extra: Data = {}): Row {
  const { source, line, column } = site;
  const { path, isGenerated, isVendored } = source.file;
  const text = siteText(snapshot, site);
  const labels = [isGenerated && 'generated', isVendored && 'vendored'].filter((label) => label !== false);
  return {
    group: `${path}${tagsOf(labels)}`,
    text: `${line}${source.kind === 'module' ? '' : ` ${labelOf(source)}`}${tagsOf(marks)}: ${text}`,
    data: { file: path, line, column, in: source.id, text, ...extra, ...(labels.length > 0 && { labels }) },
  };
}

/** The commonest reason goes without saying, since the heading gives it. */
export function unresolvedRow(snapshot: Snapshot, site: UnresolvedSite): Row {
  const marks = site.reason === 'unknown-receiver' ? [] : [GAP_WORDING[site.reason]];
  return siteRow(snapshot, site, marks, { reason: site.reason });
}

/** `81 sites in 60 files`. */
export function spreadOf(sites: readonly SitePlace[], noun = 'site'): string {
  const files = new Set(sites.map(({ source }) => source.file)).size;
  return `${counted(sites.length, noun)}${sites.length > 1 ? ` in ${counted(files, 'file')}` : ''}`;
}

/** Production code first, then generated and vendored code, then tests. The order is otherwise kept. */
export function productionFirst<Item>(items: readonly Item[], siteOf: (item: Item) => SitePlace): Item[] {
  const rankOf = ({ source }: SitePlace): number =>
    source.isTest ? 2 : source.file.isGenerated || source.file.isVendored ? 1 : 0;
  return items.toSorted((a, b) => rankOf(siteOf(a)) - rankOf(siteOf(b)));
}
