/** The answer of `verify_plan`. */
import { changeOf } from '../../../analysis/change/change.js';
import type { Change, ChangeRequest } from '../../../analysis/change/model.js';
import { checkoutOf } from '../../../analysis/tests/checkout.js';
import { planOf, type Plan, type Step } from '../../../analysis/tests/plan.js';
import { isConfiguration } from '../../../analysis/tests/selection-files.js';
import { selectTests, type TestSelection } from '../../../analysis/tests/selection.js';
import { partialNotices } from '../../../toolkit/blind-spots.js';
import { BYTES_PER_TOKEN, clampedTokens } from '../../../toolkit/budget.js';
import { section, type Fact, type Notice, type Part, type Row } from '../../../toolkit/report.js';
import { labelOf } from '../../../toolkit/rows/symbol-rows.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { counted, someOf } from '../../../toolkit/wording.js';
import { committedWorkNotices } from './committed-work.js';
import { measuredNotes } from './measured-parts.js';

const MAX_NAMED_FILES = 3;
const UNTESTED_PREVIEW = 20;
// The steps have the first claim on the budget.
const STEPS_SHARE = 1000;
// For what an answer adds around its rows: keys, totals, states, and the worktree that it speaks of.
const FRAME_BYTES = 200;
// For the call that continues the untested functions, when the steps leave them no room.
const CONTINUATION_BYTES = 120;
const PROSE = /\.(?:md|rst|txt|adoc|png|jpe?g|gif|svg)$|(?:^|\/)(?:\.git\w*|LICENSE)(?:$|\/)/;

function groupOf(step: Step): string {
  if (step.kind !== 'test') return `${step.kind}:`;
  if (step.isGuess) return `test, reach ${step.reach}, a guess:`;
  const meaning = [' (edited)', ' (calls changed code)'][step.reach] ?? '';
  return `test, reach ${step.reach}${meaning}:`;
}

function stepRow(step: Step): Row {
  const about = step.kind === 'test' && {
    reach: step.reach,
    tests: step.count,
    ...(step.isGuess && { is_guess: true }),
  };
  return { group: groupOf(step), text: step.line, data: { kind: step.kind, command: step.line, ...about } };
}

function changeNotices(change: Change, { tests, isCapped }: TestSelection): Notice[] {
  const sources = change.files.flatMap(({ path }) => change.after.files.get(path)?.info ?? []);
  const others = change.files
    .map(({ path }) => path)
    .filter((path) => !(change.after.files.get(path) ?? change.before.files.get(path)) && !PROSE.test(path));
  const [settings, unread] = [others.filter(isConfiguration), others.filter((path) => !isConfiguration(path))];
  const notices: (Notice | false)[] = [
    !change.isInWorkingTree && {
      note: 'the working tree is not this change; apply it or check it out before running these',
    },
    isCapped && {
      state: 'truncated',
      note: 'only the nearer tests of widely used code are listed; run the full suite before merging',
    },
    settings.length > 0 && { note: `${someOf(settings, MAX_NAMED_FILES)} can affect any test in or below its folder` },
    unread.length > 0 && {
      state: 'unconfirmed',
      note: `not in the graph, so matched to tests only by name or folder: ${someOf(unread, MAX_NAMED_FILES)}`,
    },
    tests.length === 0 &&
      change.symbols.length > 0 && {
        state: 'unconfirmed',
        note: 'the graph shows no test that reaches this change; it cannot see a test that starts a process or loads code by name',
      },
  ];
  const broken = sources.filter(({ errorLines }) => errorLines.length > 0);
  return [...notices.filter((notice) => notice !== false), ...partialNotices(broken, 'tests may be missing')];
}

function planNotices({ notes, isWidened, withoutRunner }: Plan): Notice[] {
  const paths = withoutRunner.map(({ path }) => path);
  const notices: (Notice | false)[] = [
    paths.length > 0 && { state: 'unavailable', note: `no known runner for ${someOf(paths, MAX_NAMED_FILES)}` },
    isWidened && { note: 'lists became files or folders to fit; raise max_tokens for fewer tests' },
  ];
  return [...notices.filter((notice) => notice !== false), ...notes.map((note) => ({ note }))];
}

function headerOf({ label, files }: Change): Fact {
  const text = files.length === 0 ? `no change (${label})` : `${counted(files.length, 'file')} (${label})`;
  return { text, data: { change: label, changed_files: files.length } };
}

export async function planReport(request: ChangeRequest, maxTokens: number, context: ToolContext): Promise<Part[]> {
  const { project, snapshot, wait } = context;
  const change = await wait((report) => changeOf(project, snapshot, request, report));
  const selection = selectTests(change);
  const { tests, untested } = selection;
  const header = headerOf(change);
  const notices = [
    ...changeNotices(change, selection),
    ...committedWorkNotices(context, request, change),
    ...(await measuredNotes(context, change, selection)),
  ];
  const room =
    clampedTokens(maxTokens) * BYTES_PER_TOKEN - FRAME_BYTES - (untested.length > 0 ? CONTINUATION_BYTES : 0);
  // The JSON form is the longer one, so the same steps serve both.
  const fits = (plan: Plan): boolean => {
    const said = [...notices, ...planNotices(plan)].map(({ note }) => note);
    return Buffer.byteLength(JSON.stringify([header.data, said, plan.steps.map((step) => stepRow(step).data)])) <= room;
  };
  const paths = change.files.flatMap(({ path, oldPath }) => (oldPath === undefined ? path : [path, oldPath]));
  const plan = planOf(checkoutOf(project, change.after, paths), { tests, before: change.before, fits });
  const steps = section(
    'steps',
    `${counted(plan.steps.length, 'step')}, each from the root`,
    plan.steps,
    stepRow,
    'nothing to run',
  );
  const unreached = section('untested', `untested: ${untested.length}`, untested, (symbol) => ({
    group: symbol.file.path,
    text: `${symbol.line} ${labelOf(symbol)}`,
    data: { id: symbol.id, name: symbol.name, file: symbol.file.path, line: symbol.line },
  }));
  return [
    header,
    { name: 'steps', sections: [steps], share: STEPS_SHARE },
    { name: 'untested', sections: [unreached], preview: UNTESTED_PREVIEW },
    ...notices,
    ...planNotices(plan),
  ];
}
