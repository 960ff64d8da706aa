/** What `get_symbol_context` and `get_pr_context` say of copies. Neither waits for a repository to be sketched. */
import type { Change } from '../../../analysis/change/model.js';
import { comparedFunctionsOf, copyFinderAtHand, type Copy } from '../../../analysis/clones/copies.js';
import { sketchStoreOf } from '../../../analysis/clones/store.js';
import type { CodeSymbol } from '../../../graph/model.js';
import { detail, section, type Part, type Row } from '../../../toolkit/report.js';
import { labelOf, placeOf, symbolData } from '../../../toolkit/rows/symbol-rows.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { counted, someOf } from '../../../toolkit/wording.js';
import { likenessText } from './rows.js';

const MAX_COPIES_NAMED = 3;
const CHANGED_PREVIEW = 8;
// Each is looked for among all the functions of its size.
const MAX_CHANGED_CHECKED = 400;
const UNCHECKED = detail('copies: not looked for yet', { copies_checked: false });

function copyRow({ symbol, kind, similarity }: Copy, isChanged?: boolean): Row {
  return {
    text: `${labelOf(symbol)} ${placeOf(symbol)} [${likenessText({ kind, similarity })}${isChanged ? ', changed too' : ''}]`,
    data: { ...symbolData(symbol), match: kind, similarity, ...(isChanged !== undefined && { changed: isChanged }) },
  };
}

export function duplicateParts({ project, snapshot }: ToolContext, symbol: CodeSymbol, isFull: boolean): Part[] {
  const [compared, another] = comparedFunctionsOf(snapshot, symbol);
  if (!compared || another) return [];
  const copies = copyFinderAtHand(project, snapshot)?.(compared);
  if (!copies) return [UNCHECKED];
  const rows = section('duplicate', `duplicate: ${counted(copies.length, 'copy', 'copies')}`, copies, (copy) => {
    const { text, data } = copyRow(copy);
    return { text: `  ${text}`, data };
  });
  return copies.length === 0
    ? []
    : [{ name: 'duplicate', preview: MAX_COPIES_NAMED * (isFull ? 3 : 1), sections: [rows] }];
}

export async function duplicatedChangedParts(
  { project, wait }: ToolContext,
  change: Change,
  isThorough: boolean,
): Promise<Part[]> {
  const changed = change.symbols.flatMap(({ after }) => (after ? comparedFunctionsOf(change.after, after) : []));
  if (changed.length === 0) return [];
  if (isThorough) await wait((report) => sketchStoreOf(project).all(change.after, false, report));
  const copiesOf = copyFinderAtHand(project, change.after);
  if (!copiesOf) return [UNCHECKED];
  const checked = isThorough ? changed : changed.slice(0, MAX_CHANGED_CHECKED);
  const found = checked.map((symbol) => ({ symbol, copies: copiesOf(symbol) })).filter(({ copies }) => copies.length);
  const ids = new Set(changed.map(({ id }) => id));
  const heading = `changed functions with copies, which may need the change too: ${found.length}`;
  const rows = section('duplicated_changed', heading, found, ({ symbol, copies }) => {
    const all = copies.map((copy) => copyRow(copy, ids.has(copy.symbol.id)));
    const shown = all.slice(0, MAX_COPIES_NAMED).map(({ data }) => data);
    const names = all.map(({ text }) => text);
    return {
      text: `  ${labelOf(symbol)} ${placeOf(symbol)}: ${someOf(names, MAX_COPIES_NAMED)}`,
      data: { ...symbolData(symbol), copy_count: copies.length, copies: shown },
    };
  });
  const note = `copies were looked for of the first ${checked.length} of ${changed.length} changed functions`;
  return [
    ...(found.length > 0 ? [{ name: 'duplicated_changed', preview: CHANGED_PREVIEW, sections: [rows] }] : []),
    ...(checked.length < changed.length ? [{ state: 'truncated', note } as const] : []),
  ];
}
