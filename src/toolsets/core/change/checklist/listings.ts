/** How the groups of a checklist appear in an answer. */
import { wholeCall } from '../../../../analysis/checklist/literals.js';
import {
  GROUPS,
  type ChangeKind,
  type Checklist,
  type Group,
  type Item,
} from '../../../../analysis/checklist/model.js';
import type { Snapshot } from '../../../../graph/snapshot.js';
import { detail, section, type Part, type Row } from '../../../../toolkit/report.js';
import { excerptOf } from '../../../../toolkit/rows/site-rows.js';
import { labelOf, packagedLabelOf } from '../../../../toolkit/rows/symbol-rows.js';
import { clipped, tagsOf } from '../../../../toolkit/wording.js';

type Actions = Readonly<Record<ChangeKind, string>>;

function actions(rename: string, signature: string, remove: string): Actions {
  return { rename, signature, remove };
}

const ACTIONS: Readonly<Record<Group, Actions>> = {
  declarations: actions('rename these too', 'change these too', 'remove these too'),
  interface: actions(
    'rename it too, or the type no longer implements it',
    'change it to match',
    'remove it too, or keep an implementation',
  ),
  implementations: actions('rename each', 'give each the new signature', 'remove each that nothing else needs'),
  callers: actions('use the new name', 'update the arguments and results', 'remove or replace each call'),
  tests: actions('use the new name', 'update each use', 'remove or rewrite'),
  references: actions('use the new name', 'check that each still fits', 'remove or replace'),
  importers: actions('update each import or export', 'check each', 'remove each import or export'),
  templates: actions('use the new name', 'check what each passes', 'remove or replace'),
  strings: actions('rename those that mean it', 'check those that mean it', 'remove those that mean it'),
  docs: actions('use the new name', 'check what they say', 'remove or rewrite'),
  decisions: actions(
    'keep each true; update what it names',
    'check that the code still carries each out',
    'check what carries each out afterwards',
  ),
  comments: actions('use the new name', 'check what they say', 'remove or rewrite'),
  possible: actions(
    'same name, not resolved; rename those that mean it',
    'same name, not resolved; check each',
    'same name, not resolved; check each',
  ),
};

/** These match by name alone, so a common name has hundreds. */
const PREVIEWS: Partial<Record<Group, number>> = { strings: 20, comments: 5, docs: 20, possible: 10 };
const MAX_CALL_LENGTH = 240;

function textOf(snapshot: Snapshot, { path, line, column, text, isCall, symbol }: Item, change: ChangeKind): string {
  if (text !== undefined) return excerptOf(text, column);
  const lines = snapshot.linesOf(path);
  const call =
    isCall && symbol && change === 'signature' ? wholeCall(lines, line, column, symbol.file.family) : undefined;
  if (call === undefined) return excerptOf(lines[line - 1] ?? '', column);
  const before = (lines[line - 1] ?? '').slice(0, column - 1).trimStart();
  return clipped((before.length > 60 ? `\u2026${before.slice(-60)}` : before) + call, MAX_CALL_LENGTH);
}

function rowOf(snapshot: Snapshot, item: Item, change: ChangeKind): Row {
  const { path, line, symbol, entry, evidence, via, marks = [] } = item;
  const text = textOf(snapshot, item, change);
  const holder = entry ?? (symbol && symbol.kind !== 'module' ? labelOf(symbol) : undefined);
  const tags = [
    ...(via ? [`via ${packagedLabelOf(via)}`] : []),
    ...marks,
    ...(evidence === 'inferred' ? ['guess'] : []),
  ];
  const { isGenerated, isVendored } = snapshot.files.get(path)?.info ?? {};
  return {
    group: `${path}${tagsOf(isGenerated ? ['generated'] : isVendored ? ['vendored'] : [])}`,
    text: `${line}${holder === undefined ? '' : ` ${holder}`}${tagsOf(tags)}: ${text}`,
    data: {
      file: path,
      line,
      ...(holder !== undefined && { in: holder }),
      text,
      ...(evidence && { evidence }),
      ...(via && { via: via.id }),
      ...(marks.length > 0 && { labels: marks }),
    },
  };
}

/** A listing for each group that has items, with what to do there. */
export function listingsOf(snapshot: Snapshot, items: Checklist, change: ChangeKind): Part[] {
  const groups = GROUPS.filter((group) => (items[group]?.length ?? 0) > 0);
  const listings = groups.map((group) => {
    const own = items[group] ?? [];
    const rows = section(group, `${group} (${ACTIONS[group][change]}): ${own.length}`, own, (item) =>
      rowOf(snapshot, item, change),
    );
    const preview = PREVIEWS[group];
    return { name: group, sections: [rows], ...(preview !== undefined && { preview, share: 0.5 }) };
  });
  return [
    detail('', { change, actions: Object.fromEntries(groups.map((group) => [group, ACTIONS[group][change]])) }),
    ...listings,
  ];
}
