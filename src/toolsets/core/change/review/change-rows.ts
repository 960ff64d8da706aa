/** How the files and symbols of a change appear in an answer. */
import type { Removal } from '../../../../analysis/broken/removals.js';
import type { Change, FileChange, SymbolChange } from '../../../../analysis/change/model.js';
import { symbolOf } from '../../../../analysis/change/symbol-changes.js';
import type { Risk } from '../../../../analysis/risk/risk.js';
import type { CodeSymbol } from '../../../../graph/model.js';
import { partialNotices } from '../../../../toolkit/blind-spots.js';
import { fateOf } from '../../../../toolkit/rows/broken-rows.js';
import { section, type Data, type Notice, type Row, type Section } from '../../../../toolkit/report.js';
import { declarationOf, labelOf, rangeOf, signedData } from '../../../../toolkit/rows/symbol-rows.js';
import { clipped, counted, tagsOf } from '../../../../toolkit/wording.js';

export const MAX_SIGNATURE_LENGTH = 240;

export function shortLabelOf(symbol: CodeSymbol): string {
  return symbol.kind === 'module' ? '(top level)' : labelOf(symbol);
}

export interface SymbolNotes {
  readonly removals: readonly Removal[];
  readonly risks?: ReadonlyMap<SymbolChange, Risk>;
}

/** A type that comes or goes as a whole stands for its members. */
function withMembersFolded({ before, after }: Change, symbols: readonly SymbolChange[]): Map<SymbolChange, string[]> {
  const whole = new Map(symbols.filter(({ status }) => status !== 'changed').map((each) => [symbolOf(each), each]));
  const holderOf = (change: SymbolChange): SymbolChange => {
    const parent = (change.after ? after : before).parentOf(symbolOf(change));
    const holder = change.status !== 'changed' && parent?.kind !== 'module' && parent && whole.get(parent);
    return holder ? holderOf(holder) : change;
  };
  const folded = new Map(symbols.filter((each) => holderOf(each) === each).map((each) => [each, [] as string[]]));
  for (const each of symbols) if (!folded.has(each)) folded.get(holderOf(each))?.push(symbolOf(each).name);
  return folded;
}

function symbolRow(
  change: SymbolChange,
  members: readonly string[],
  removal: Removal | undefined,
  risk: Risk | undefined,
): Row {
  const { status, before, isSignatureChanged } = change;
  const symbol = symbolOf(change);
  const shown = (each: CodeSymbol): string => clipped(declarationOf(each), MAX_SIGNATURE_LENGTH);
  const tags = tagsOf([
    ...(members.length > 0 ? [counted(members.length, 'member')] : []),
    ...(removal?.successor ? [fateOf(removal)] : []),
    ...(before && before.visibility !== symbol.visibility ? [`${before.visibility} to ${symbol.visibility}`] : []),
  ]);
  const isDeclared = symbol.kind !== 'module' && !symbol.isTest;
  const former = isSignatureChanged && before;
  const detail =
    former && shown(former) !== shown(symbol) ? `\n    was ${shown(former)}\n    now ${shown(symbol)}` : '';
  const signature = status === 'added' && isDeclared ? `  ${shown(symbol)}` : '';
  return {
    group: symbol.file.path,
    text: `${rangeOf(symbol)} ${shortLabelOf(symbol)}${signature}${tags}${detail}`,
    data: {
      ...signedData(symbol),
      ...(former && { old_signature: former.signature }),
      ...(members.length > 0 && { members }),
      ...(removal?.successor && { probably_became: removal.successor.id }),
      ...(risk && { risk: risk.level }),
    },
  };
}

export interface SymbolSummary {
  readonly text: string;
  readonly data: Data;
  /** What can break others comes first, and in each section production code before tests. */
  readonly sections: readonly Section[];
}

export function summarizeSymbols(
  change: Change,
  symbols: readonly SymbolChange[],
  { removals, risks }: SymbolNotes,
): SymbolSummary {
  const folded = withMembersFolded(change, symbols);
  const fates = new Map(removals.map((removal) => [removal.former, removal]));
  const all = [...folded.keys()].sort((a, b) => Number(symbolOf(a).isTest) - Number(symbolOf(b).isTest));
  const having = (status: SymbolChange['status']): SymbolChange[] => all.filter((each) => each.status === status);
  const [removed, changed, added] = [having('removed'), having('changed'), having('added')];
  const resigned = changed.filter(({ isSignatureChanged }) => isSignatureChanged);
  const sectionOf = (key: string, title: string, items: readonly SymbolChange[]): Section =>
    section(key, `${title}: ${items.length}`, items, (each) =>
      symbolRow(each, folded.get(each) ?? [], fates.get(symbolOf(each)), risks?.get(each)),
    );
  const signatures = resigned.length > 0 ? ` (${counted(resigned.length, 'signature')})` : '';
  return {
    text: `symbols: ${changed.length} changed${signatures}, ${added.length} added, ${removed.length} removed`,
    data: { changed: changed.length, signatures: resigned.length, added: added.length, removed: removed.length },
    sections: [
      sectionOf('removed_symbols', 'removed (at their old lines)', removed),
      sectionOf('changed_symbols', 'signature changed', resigned),
      sectionOf(
        'changed_symbols',
        'changed',
        changed.filter(({ isSignatureChanged }) => !isSignatureChanged),
      ),
      sectionOf('added_symbols', 'added', added),
    ],
  };
}

export function fileSections({ before, after }: Change, files: readonly FileChange[]): Section[] {
  const isAnalysed = ({ path, status }: FileChange): boolean =>
    (status === 'removed' ? before : after).files.get(path) !== undefined;
  const reasons = new Map(
    [...before.status.skipped, ...after.status.skipped].map(({ path, reason }) => [path, reason]),
  );
  const rowOf = (file: FileChange): Row => {
    const { path, oldPath, status, isBinary, hunks } = file;
    const linesOn = (side: 'before' | 'after'): number =>
      hunks.reduce((sum, hunk) => sum + hunk[side].end - hunk[side].start + 1, 0);
    const [added, removed] = [linesOn('after'), linesOn('before')];
    const reason = isAnalysed(file) ? undefined : (reasons.get(path) ?? (isBinary ? 'not text' : undefined));
    const state = status === 'named' ? 'no edits yet' : oldPath === undefined ? status : `renamed from ${oldPath}`;
    const tags = tagsOf([...(status === 'modified' ? [] : [state]), ...(reason ? [reason] : [])]);
    return {
      text: `  ${path}${hunks.length > 0 ? ` +${added} -${removed}` : ''}${tags}`,
      data: {
        file: path,
        status,
        ...(oldPath && { old_file: oldPath }),
        lines_added: added,
        lines_removed: removed,
        ...(reason && { reason }),
      },
    };
  };
  const [analysed, others] = [files.filter(isAnalysed), files.filter((file) => !isAnalysed(file))];
  return [
    section('not_analysed', `not analysed, as they are not indexed source: ${others.length}`, others, rowOf),
    section('files', `source files: ${analysed.length}`, analysed, rowOf),
  ];
}

export function syntaxNotices({ before, after }: Change, files: readonly FileChange[]): Notice[] {
  const broken = files.flatMap(({ path, oldPath = path }) => {
    const sides = [after.files.get(path)?.info, before.files.get(oldPath)?.info];
    return sides.find((info) => info?.errorLines.length) ?? [];
  });
  return partialNotices(broken, 'symbols there may be wrongly taken for added or removed');
}
