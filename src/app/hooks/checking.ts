/** The hooks that check: after an edit, before a turn ends, and before a commit. */
import { setTimeout as delay } from 'node:timers/promises';
import type { Baseline } from '../../analysis/checks/baseline.js';
import type { CheckGap, Diagnostic } from '../../analysis/checks/review.js';
import { deltaOf, type Delta, type DeltaOptions } from '../../analysis/checks/scans.js';
import type { Scene } from '../../analysis/checks/scene.js';
import { counted, someOf } from '../../toolkit/wording.js';
import type { AgentSession, Turn } from './agent-session.js';
import { BackgroundTests } from './background-tests.js';
import type { HookReply } from './events.js';
import { findingsText, signed } from './messages.js';
import type { HookScope } from './reading.js';
import { rewriteFiles } from './rewriting.js';

// Each pair, for the index and for the checkers, keeps within the time-out that its hook is installed with.
const WAITS_MS = { edit: [8000, 10_000], stop: [20_000, 30_000], commit: [4000, 8000] } as const;
const TESTS_WAIT_MS = 20_000;
const TOOL_WAIT_MS = 15_000;
const FINISHING_TOOLS = { get_pr_context: 600, verify_plan: 500 };
const NOT_INDEXED = 'The repository is still being indexed, so nothing was checked.';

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

/** A gap that asking again may close is told each time, since silence after it would read as clean. */
function untold(
  session: AgentSession,
  found: readonly Diagnostic[],
  gaps: readonly CheckGap[],
): [Diagnostic[], CheckGap[]] {
  const isFirst = (key: string): boolean => session.told.size < session.told.add(key).size;
  return [
    found.filter(({ id }) => isFirst(id)),
    gaps.filter(
      ({ sources, reason, mayPass }) => isFirst(`${sources.join()} ${reason.replace(/\d+/g, '')}`) || mayPass,
    ),
  ];
}

function gapsOf({ gaps, uncovered: paths }: Delta): readonly CheckGap[] {
  const reason = 'no compiler or linter covers this kind of file, so build it to be sure';
  return paths.length === 0 ? gaps : [...gaps, { state: 'partial', reason, sources: [], paths }];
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

async function findingsAfterEdit(
  { worktree, session }: HookScope,
  turn: Turn,
  isEdit: boolean,
): Promise<string | undefined> {
  const [indexWaitMs, waitMs] = WAITS_MS.edit;
  const said = await worktree.inScene(isEdit ? indexWaitMs : indexWaitMs / 8, async (scene) => {
    if (turn.revision === scene.revisions.any) return '';
    const texts = new Map<string, string | undefined>();
    const isFocus = (path: string, text: string | undefined): boolean =>
      session.tells('findings', path) &&
      (!turn.checked.has(path) || turn.checked.get(path) !== text) &&
      Boolean(texts.set(path, text));
    const delta = await checkWithin(scene, turn.baseline, waitMs, { when: 'edit', isFocus });
    if (texts.size > 0) turn.called.clear();
    if (!delta.gaps.some(({ mayPass }) => mayPass)) {
      for (const [path, text] of texts) turn.checked.set(path, text);
      turn.revision = scene.revisions.any;
    }
    const found = delta.diagnostics.filter(isLive);
    for (const path of delta.checked)
      turn.open.set(
        path,
        found.filter((each) => each.path === path),
      );
    noteCounts(session, [...turn.open.values()].flat());
    return findingsText(...untold(session, found, gapsOf(delta)));
  });
  return said ?? (isEdit && session.tells('findings') ? NOT_INDEXED : undefined);
}

/** `paths` is empty after a shell command, which may or may not have changed files. */
export async function afterEdit(scope: HookScope, paths: readonly string[]): Promise<HookReply> {
  const { worktree, session } = scope;
  const turn = await session.turn();
  for (const path of paths) turn.edited.add(path);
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
  const findings = await findingsAfterEdit(scope, turn, paths.length > 0);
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
  const mayHold = !isContinuation && !turn.wasHeld && session.tells('finish_check');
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
