/** The hooks that check: after an edit, before a turn ends, and before a commit. */
import { setTimeout as delay } from 'node:timers/promises';
import type { Baseline } from '../../analysis/checks/baseline.js';
import type { CheckGap, Diagnostic } from '../../analysis/checks/review.js';
import { deltaOf, type Delta, type DeltaOptions } from '../../analysis/checks/scans.js';
import type { Scene } from '../../analysis/checks/scene.js';
import { groupedBy } from '../../facts/grouping.js';
import { counted, someOf } from '../../toolkit/wording.js';
import type { AgentSession, Turn } from './agent-session.js';
import { BackgroundTests } from './background-tests.js';
import type { HookReply } from './events.js';
import { findingsText, signed } from './messages.js';
import type { HookScope } from './reading.js';
import { rewriteFiles } from './rewriting.js';
import { forgetWhatIsGone, gapsOf, isUnfinished, untold } from './telling.js';

// Each pair, for the index and for the checkers, keeps within the time-out that its hook is installed with.
const WAITS_MS = { edit: [8000, 10_000], stop: [20_000, 30_000], commit: [4000, 8000] } as const;
// For a hook that has spent its time waiting for another's check.
const MIN_INDEX_WAIT_MS = 1000;
const TESTS_WAIT_MS = 20_000;
const TOOL_WAIT_MS = 15_000;
const FINISHING_TOOLS = { get_pr_context: 600, verify_plan: 500 };
const NOT_INDEXED = 'The repository is still being indexed, so nothing was checked.';
const NOT_OWN = 'generated, vendored or ignored, and so not checked';

function isLive({ isNew, mark }: Diagnostic): boolean {
  return mark ? mark.status === 'flagged' : isNew;
}

function checkWithin(
  scene: Scene,
  baseline: Baseline,
  waitMs: number,
  options: Omit<DeltaOptions, 'waitMs'>,
): Promise<Delta> {
  return deltaOf(scene, baseline, {
    ...options,
    waitMs: Math.min(waitMs, 1000 * (scene.settings.timeout_seconds ?? Infinity)),
  });
}

function noteCounts(session: AgentSession, found: readonly Diagnostic[]): void {
  const blockers = found.filter(({ isBlocker }) => isBlocker).length;
  session.counts = { blockers, advisories: found.length - blockers };
}

function testNews({ tests }: AgentSession): string | undefined {
  if (!tests?.outcome || tests.isTold) return undefined;
  tests.isTold = true;
  return tests.outcome.text;
}

/** Gives what the model has to know of it. */
async function rewrite(
  { worktree, session }: HookScope,
  all: readonly string[],
  waitMs: number,
): Promise<string | undefined> {
  const wanted = all.filter((path) => session.isOn('format', path) || session.isOn('fix', path));
  const { paths = [], problems = [] } =
    (wanted.length > 0 && (await worktree.inScene(waitMs, (scene) => rewriteFiles(scene, session, wanted)))) || {};
  const lines = [
    ...(paths.length > 0 ? [`Formatted or fixed, so read before you edit again: ${someOf(paths, 20)}.`] : []),
    ...problems
      .filter((each) => session.told.size < session.told.add(each).size)
      .map((each) => `Not formatted or fixed: ${each}.`),
  ];
  return lines.join('\n') || undefined;
}

/** Checks what has changed since the turn's last check, brings `turn.open` up to date, and gives the gaps. */
async function checkTurn(
  scene: Scene,
  session: AgentSession,
  turn: Turn,
  waitMs: number,
): Promise<readonly CheckGap[]> {
  const [texts, changed] = [new Map<string, string | undefined>(), new Set<string>()];
  const isFocus = (path: string, text: string | undefined): boolean => {
    changed.add(path);
    const isDue = session.tells('findings', path) && (!turn.checked.has(path) || turn.checked.get(path) !== text);
    if (isDue) texts.set(path, text);
    return isDue;
  };
  const again = [...new Set([...turn.open.keys(), ...[...turn.checked.keys()].reverse()])];
  const delta = await checkWithin(scene, turn.baseline, waitMs, { when: 'edit', isFocus, again });
  if (delta.changed.some((path) => turn.seen.get(path) !== scene.stampOf(path))) turn.called.clear();
  for (const path of delta.changed) turn.seen.set(path, scene.stampOf(path));
  for (const path of texts.keys()) session.touched.add(path);
  // An edit that was undone is a new one when it is made again.
  for (const path of turn.checked.keys()) if (!changed.has(path)) turn.checked.delete(path);
  if (!delta.gaps.some(({ mayPass }) => mayPass)) for (const [path, text] of texts) turn.checked.set(path, text);
  if (!delta.gaps.some(isUnfinished)) turn.revision = scene.revisions.any;

  const earlier = [...turn.open.values()].flat();
  const found = groupedBy(delta.diagnostics.filter(isLive), ({ path }) => path);
  for (const path of [...delta.checked, ...again.filter((each) => !scene.has(each))]) turn.open.delete(path);
  for (const [path, own] of found) turn.open.set(path, own);
  const open = [...turn.open.values()].flat();
  const ids = new Set(open.map(({ id }) => id));
  forgetWhatIsGone(
    session,
    earlier.filter(({ id }) => !ids.has(id)),
    delta,
  );
  noteCounts(session, open);
  return gapsOf(delta);
}

async function findingsAfterEdit(
  { worktree, session, event }: HookScope,
  turn: Turn,
  edited: readonly string[],
): Promise<string | undefined> {
  const [[indexWaitMs, waitMs], began, isEdit] = [WAITS_MS.edit, performance.now(), edited.length > 0];
  const check = async (scene: Scene): Promise<string> => {
    const leftMs = Math.min(waitMs, Math.max(0, indexWaitMs + waitMs - (performance.now() - began)));
    const gaps = turn.revision === scene.revisions.any ? [] : await checkTurn(scene, session, turn, leftMs);
    const paths = edited.filter(
      (path) =>
        session.tells('findings', path) && scene.isCode(path) && !scene.isOwn(path) && scene.textOf(path) !== undefined,
    );
    const skipped: CheckGap[] = paths.length > 0 ? [{ state: 'partial', reason: NOT_OWN, sources: [], paths }] : [];
    const open = [...turn.open.values()].flat();
    return findingsText(...untold(session, open, [...gaps, ...skipped], { agent: event.agent, edited }));
  };
  const answer = turn.checking.then(() => {
    const leftMs = Math.round((isEdit ? indexWaitMs : indexWaitMs / 8) - (performance.now() - began));
    return worktree.inScene(Math.max(leftMs, MIN_INDEX_WAIT_MS), check);
  });
  turn.checking = answer.catch(() => {});
  return (await answer) ?? (isEdit && session.tells('findings') ? NOT_INDEXED : undefined);
}

/** `paths` is empty after a shell command, which may or may not have changed files. */
export async function afterEdit(scope: HookScope, paths: readonly string[]): Promise<HookReply> {
  const { worktree, session } = scope;
  const turn = await session.turn();
  turn.hasActed = true;
  for (const path of paths) for (const files of [turn.edited, session.touched]) files.add(path);
  if (paths.length > 0) turn.called.clear();
  const rewritten = await rewrite(
    scope,
    paths.filter((path) => session.isOn('format_at_once', path)),
    WAITS_MS.edit[0],
  );
  const earlierTests = testNews(session);
  const tested = [...turn.edited].filter((path) => session.isOn('tests', path));
  if (paths.some((path) => tested.includes(path))) {
    session.tests?.stop();
    session.tests = new BackgroundTests(worktree, tested);
  }
  const findings = await findingsAfterEdit(scope, turn, paths);
  const tests = earlierTests && paths.length > 0 ? `Before this edit: ${earlierTests}` : earlierTests;
  return {
    context: session.isOn('context') ? signed(...session.notes.splice(0), rewritten, findings, tests) : undefined,
  };
}

async function waitForTests({ tests }: AgentSession, waitMs: number): Promise<void> {
  if (tests) await Promise.race([tests.done, delay(waitMs, undefined, { ref: false })]);
}

/** What the agent has not asked for itself since its last edit. */
function finishingAnswers({ worktree }: HookScope, { called }: Turn): Promise<string[]> {
  const wanted = Object.entries(FINISHING_TOOLS).filter(([tool]) => !called.has(tool));
  return Promise.all(
    wanted.map(async ([tool, tokens]) => {
      const answer = await worktree.ask(tool, { max_tokens: tokens }, TOOL_WAIT_MS);
      return answer ? `${tool}:\n${answer.text}` : `${tool} gave no answer in time; call it yourself.`;
    }),
  );
}

/** Invariant: it keeps a turn going once at most, whatever the client says. */
export async function beforeStop(scope: HookScope, isContinuation: boolean): Promise<HookReply> {
  const { worktree, session } = scope;
  const turn = await session.turn();
  const mayHold = !isContinuation && !turn.wasHeld && turn.hasActed && session.tells('finish_check');
  turn.wasHeld = true;
  const [indexWaitMs, waitMs] = WAITS_MS.stop;
  const rewritten = await rewrite(scope, [...turn.edited], indexWaitMs);
  const checked = !session.tells('finish_check')
    ? undefined
    : await worktree.inScene(turn.edited.size > 0 ? indexWaitMs : indexWaitMs / 20, async (scene) => {
        const delta = await checkWithin(scene, turn.baseline, waitMs, { when: 'turn' });
        return {
          ...delta,
          changesCode: delta.changed.some((path) => scene.snapshot.files.get(path) ?? !scene.has(path)),
        };
      });
  await waitForTests(session, mayHold ? TESTS_WAIT_MS : 0);
  const found = checked?.diagnostics.filter(isLive) ?? [];
  const blockers = found.filter(({ isBlocker }) => isBlocker);
  const hasFailedTests = session.tests?.outcome?.state === 'failed' && turn.edited.size > 0;
  if (checked) noteCounts(session, found);

  const answers = mayHold && checked?.changesCode ? await finishingAnswers(scope, turn) : [];
  const isUnchecked = session.tells('finish_check') && !checked && turn.edited.size > 0;
  if (mayHold && (blockers.length > 0 || hasFailedTests || answers.length > 0)) {
    const [advisories] = untold(
      session,
      found.filter(({ isBlocker }) => !isBlocker),
      [],
    );
    const tests =
      session.tests && !session.tests.outcome
        ? 'The affected tests are still running.'
        : hasFailedTests
          ? session.tests?.outcome?.text
          : testNews(session);
    const heading =
      'This turn changed files. Fix what blocks, run the commands that you have not run, and then finish.';
    return {
      deny: signed(
        heading,
        ...session.notes.splice(0),
        rewritten,
        findingsText([...blockers, ...advisories], checked?.gaps ?? []),
        tests,
        ...answers,
      ),
    };
  }
  session.notes.push(
    ...[rewritten, findingsText(...untold(session, found, checked?.gaps ?? []))].filter((note): note is string =>
      Boolean(note),
    ),
  );
  await session.beginTurn();
  const left = [
    turn.hasActed &&
      blockers.length > 0 &&
      `${counted(blockers.length, 'blocker')} of this turn remain${blockers.length === 1 ? 's' : ''}.`,
    hasFailedTests && 'Affected tests fail.',
    isUnchecked && NOT_INDEXED,
    rewritten,
  ];
  return { notice: left.some(Boolean) ? `Sextant: ${left.filter(Boolean).join(' ')}` : undefined };
}

/** Invariant: it lets a commit through only on a finished check of all that has changed since the session's first commit. */
export async function guardCommit({ worktree, session }: HookScope): Promise<HookReply> {
  const [indexWaitMs, waitMs] = WAITS_MS.commit;
  const baseline = (await session.origin) ?? (await session.turn()).baseline;
  const delta = await worktree.inScene(indexWaitMs, (scene) => checkWithin(scene, baseline, waitMs, { when: 'turn' }));
  const blockers = delta?.diagnostics.filter((each) => isLive(each) && each.isBlocker) ?? [];
  const open = delta?.gaps.filter(({ mayPass }) => mayPass) ?? [];
  const { tests } = session;
  const testProblem =
    tests &&
    (!tests.outcome ? 'The affected tests are still running.' : tests.outcome.state === 'failed' && tests.outcome.text);
  if (delta && blockers.length === 0 && open.length === 0 && !testProblem)
    return { context: signed(findingsText(...untold(session, [], delta.gaps))) };
  const remedy =
    blockers.length > 0
      ? 'Fix the blockers, or mark a false one with mark_diagnostic.'
      : 'Try again once that has passed.';
  return {
    deny: signed(
      'The commit guard has stopped this command.',
      delta ? findingsText(blockers, open) : NOT_INDEXED,
      testProblem,
      remedy,
    ),
  };
}
