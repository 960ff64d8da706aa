/** The answer of `refactor_duplicates`. */
import { withSecretsHidden } from '../../../facts/secret-forms.js';
import { cloneGroupsOf, type CloneGroup } from '../../../analysis/clones/index.js';
import { mergePlanOf, TEST_DEPTH, type CopyUse, type MergePlan } from '../../../analysis/clones/merge-plan.js';
import type { CodeSymbol } from '../../../graph/model.js';
import { detail, section, type Part, type Row } from '../../../toolkit/report.js';
import { labelOf, placeOf, symbolData } from '../../../toolkit/rows/symbol-rows.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { clipped, counted, quoted, someOf } from '../../../toolkit/wording.js';
import { InputError } from '../../../workspace/input-error.js';
import { likenessText, type GroupFilters } from './rows.js';

const MAX_NAMED = 3;
const MAX_LINE_LENGTH = 120;
const MIN_PREFIX_LENGTH = 4;

const APPROACHES: Readonly<Record<MergePlan['approach'], string>> = {
  reuse: 'keep one copy and use it in place of the others; only their own variables are named differently',
  parameterize: 'keep one copy, and make parameters of the names and literals that differ',
  extract: 'put the common statements into one function, and keep in each copy only what differs',
};

async function findGroup(
  { hash, kind = 'all', include_tests: asked }: GroupFilters & { readonly hash: string },
  { project, snapshot, wait }: ToolContext,
): Promise<CloneGroup> {
  const prefix = hash.trim().toLowerCase();
  for (const includesTests of asked === undefined ? [false, true] : [asked]) {
    const groups = await wait((report) => cloneGroupsOf(project, snapshot, report, { includesTests }));
    const [group, another] = groups.filter(
      (each) => prefix.length >= MIN_PREFIX_LENGTH && each.hash.startsWith(prefix),
    );
    if (!group) continue;
    if (another) throw new InputError('invalid_argument', `Several groups start with ${quoted(hash)}; give all of it.`);
    if (kind === 'all' || kind === group.kind) return group;
    throw new InputError(
      'invalid_argument',
      `The group ${group.hash} is ${group.kind}, not ${kind}; leave "kind" out.`,
    );
  }
  const remedy = 'its code may have changed, so take a hash from duplicate_code';
  throw new InputError('invalid_argument', `No group of copies has the hash ${quoted(hash)}; ${remedy}.`);
}

const namesOf = (symbols: readonly CodeSymbol[]): string => someOf([...new Set(symbols.map(labelOf))], MAX_NAMED);

function copyRow({ symbol, callers, possibleCallers, tests }: CopyUse, plan: MergePlan): Row {
  const isKept = symbol === plan.kept;
  const possible = possibleCallers > 0 ? `, ${possibleCallers} possible` : '';
  const used = callers.length > 0 ? `${counted(callers.length, 'caller')} (${namesOf(callers)})` : 'no caller found';
  const tested = tests.length > 0 ? `${counted(tests.length, 'test')} (${namesOf(tests)})` : 'no test found';
  const idsOf = (symbols: readonly CodeSymbol[]): string[] => symbols.slice(0, MAX_NAMED).map(({ id }) => id);
  return {
    text: `  ${labelOf(symbol)}  ${placeOf(symbol)}${isKept ? ' [keep]' : ''}  ${used}${possible}; ${tested}`,
    data: {
      ...symbolData(symbol),
      keep: isKept,
      caller_count: callers.length,
      callers: idsOf(callers),
      possible_callers: possibleCallers,
      test_count: tests.length,
      tests: idsOf(tests),
    },
  };
}

function risksOf({ uses, kept, approach, home }: MergePlan): string[] {
  const risk = (holds: (use: CopyUse) => boolean, words: string): string[] => {
    const symbols = uses.filter(holds).map(({ symbol }) => symbol);
    return symbols.length === 0 ? [] : [`${words}: ${namesOf(symbols)}`];
  };
  const isElsewhere = ({ symbol }: CopyUse): boolean => symbol.file !== kept.file;
  return [
    ...(approach === 'extract' ? ['a difference may be meant, or be a fix that only one copy got'] : []),
    ...(uses.some(isElsewhere) ? ['one name can mean different things in two files; compare their imports'] : []),
    ...(home.isNew ? ['no file of a copy can be imported by all the others without a cycle'] : []),
    ...risk(({ tests, symbol }) => tests.length === 0 && !symbol.isTest, `no test within ${TEST_DEPTH} resolved calls`),
    ...risk(({ symbol }) => symbol !== kept && symbol.visibility === 'public', 'public, so others may call it by name'),
    ...risk(({ isOverride }) => isOverride, 'overrides or implements a member, so it must stay and delegate'),
    ...risk(({ possibleCallers }) => possibleCallers > 0, 'may have callers that did not resolve'),
    ...risk(({ symbol }) => symbol.decorators.join() !== kept.decorators.join(), 'decorated differently'),
    ...risk(({ isAlternative }) => isAlternative, 'declared under one name in several files, as for platforms'),
  ];
}

function stepsOf({ uses, kept, name, home, approach }: MergePlan): string[] {
  const untested = uses.filter(({ tests, symbol }) => tests.length === 0 && !symbol.isTest).map(({ symbol }) => symbol);
  const others = uses.map(({ symbol }) => symbol).filter((symbol) => symbol !== kept);
  const place = home.isNew ? `a new file in ${home.path}` : home.path;
  const writing = {
    reuse: `Keep ${labelOf(kept)} as ${name} in ${place}, visible to the other copies.`,
    parameterize: `Make ${name} in ${place} from ${labelOf(kept)}, with a parameter for each difference.`,
    extract: `Settle which differences are meant, then move the common statements into ${name} in ${place}.`,
  };
  return [
    'Read each copy with read_symbol.',
    ...(untested.length > 0 ? [`Add tests that hold what ${namesOf(untested)} do now.`] : []),
    writing[approach],
    `Have ${namesOf(approach === 'reuse' ? others : [kept, ...others])} call it, or point their callers at it and delete them.`,
    'Check the change with get_pr_context, and run what verify_plan gives.',
  ];
}

export async function planReport(
  args: GroupFilters & { readonly hash: string },
  context: ToolContext,
): Promise<Part[]> {
  const group = await findGroup(args, context);
  const plan = mergePlanOf(context.snapshot, group);
  const { hash, kind, similarity, members, redundantLines } = group;
  const { name, home, approach } = plan;
  const steps = stepsOf(plan).map((step, at) => ({ text: `  ${at + 1}. ${step}`, data: step }));
  const differences = section('differences', 'lines that differ:', plan.differences, ({ symbol, line, text }) => {
    const code = clipped(withSecretsHidden(text.trim()), MAX_LINE_LENGTH);
    return { group: symbol.id, text: `${line}: ${code}`, data: { id: symbol.id, line, text: code } };
  });
  const unexamined = members.length - plan.uses.length;
  const uses = new Map(plan.uses.map((use) => [use.symbol, use]));
  const copies = section('copies', 'copies:', members, (symbol) => {
    const use = uses.get(symbol);
    return use ? copyRow(use, plan) : { text: `  ${labelOf(symbol)}  ${placeOf(symbol)}`, data: symbolData(symbol) };
  });
  const note = `callers, tests and differences are those of the first ${plan.uses.length} copies`;
  return [
    {
      text: `${likenessText(group)}: ${members.length} copies, ${counted(redundantLines, 'redundant line')}`,
      data: { hash, kind, similarity, redundant_lines: redundantLines },
    },
    detail(`merge as ${name} in ${home.isNew ? 'a new file in ' : ''}${home.path}: ${APPROACHES[approach]}`, {
      suggested_name: name,
      suggested_home: home.path,
      home_is_new: home.isNew,
      approach,
    }),
    { name: 'copies', sections: [copies], share: 2 },
    { name: 'differences', sections: [differences], preview: 16 },
    { name: 'risks', sections: [section('risks', 'risks:', risksOf(plan), (data) => ({ text: `  ${data}`, data }))] },
    { name: 'steps', sections: [section('steps', 'steps:', steps, (row) => row)] },
    ...(unexamined > 0 ? [{ state: 'truncated', note } as const] : []),
  ];
}
