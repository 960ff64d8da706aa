/** The answer of `diagnostics`. Invariant: it says `clean` only when every check that applies has run in full. */
import { Baseline } from '../../analysis/checks/baseline.js';
import { engineOf, turnBaselines } from '../../analysis/checks/engine.js';
import type { CheckGap, Diagnostic, Review } from '../../analysis/checks/review.js';
import { deltaOf, knownIn, ownFilesIn, scanOf, type ScanOptions } from '../../analysis/checks/scans.js';
import type { Scene } from '../../analysis/checks/scene.js';
import { diagnosticData, diagnosticText, gapText, isDismissed } from '../../toolkit/rows/diagnostic-rows.js';
import { workspacePathOf } from '../../toolkit/file-lookup.js';
import { detail, section, type Listing, type Notice, type Part } from '../../toolkit/report.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { clipped, counted, quoted, someOf } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { isWithin } from '../../workspace/paths.js';

interface Question {
  readonly mode?: 'delta' | 'all' | 'full' | undefined;
  readonly paths?: readonly string[] | undefined;
  readonly client?: string | undefined;
  readonly section?: string | undefined;
  readonly offset?: number | undefined;
}

interface Looked {
  readonly review: Review;
  /** What was looked at, in a few words. */
  readonly scope: string;
  /** Whether there was nothing to look at. */
  readonly isIdle?: boolean;
}

// Within the 45 seconds that a call may take.
const DEFAULT_WAIT_SECONDS = 30;
const MAX_CLIENTS = 100;
const MAX_GAPS_SHOWN = 8;
const MAX_GAP_LENGTH = 330;

function filterOf(scene: Scene, written: readonly string[] | undefined): ScanOptions['accepts'] {
  if (!written?.length) return undefined;
  const all = [...scene.paths()];
  const places = written.map((each) => {
    const place = workspacePathOf(scene.snapshot, each);
    const below = all.filter((path) => isWithin(path, place));
    if (below.some((path) => scene.isOwn(path))) return place;
    const problem =
      below.length > 0
        ? 'is generated, vendored or excluded, and so is not checked'
        : 'is no file or folder of this repository; check the path';
    throw new InputError('unknown_file', `${quoted(each)} ${problem}.`);
  });
  return (path) => places.some((place) => isWithin(path, place));
}

async function lookAtDelta(scene: Scene, question: Question, options: ScanOptions): Promise<Looked> {
  const { project, root } = scene;
  const { baselines } = engineOf(project);
  const client = question.client ?? '';
  const [turn, own] = [turnBaselines.get(root), baselines.get(client)];
  const isFurtherPage = Boolean(question.offset ?? question.section);
  // Taken first, so that an edit made during the check is in the next delta.
  const next =
    turn || isFurtherPage || question.mode === 'all' || options.accepts ? undefined : await Baseline.now(root, project);
  const known = turn ?? (isFurtherPage ? own?.answered : own?.next) ?? (await Baseline.atHead(root));
  const baseline = known ?? next ?? (await Baseline.now(root, project));
  const delta = await deltaOf(scene, baseline, { ...options, when: 'turn' });
  // What a check has not seen stays in the delta until it has.
  if (next || !known)
    baselines.set(client, {
      answered: baseline,
      next: next && !delta.gaps.some(({ mayPass }) => mayPass) ? next : baseline,
    });
  for (const oldest of [...baselines.keys()].slice(0, -MAX_CLIENTS)) baselines.delete(oldest);
  const since = turn ? 'this turn' : baseline.isOfCommit ? 'since git HEAD' : 'since the last call';
  const scope = `${counted(delta.changed.length, 'file')} changed ${since}${delta.dependents > 0 ? `, ${counted(delta.dependents, 'dependent')}` : ''}`;
  const unknown: CheckGap = {
    state: 'unconfirmed',
    reason: 'without git, changes count from this first call; use mode=full',
    sources: [],
    paths: [],
  };
  return { review: known ? delta : { ...delta, gaps: [unknown] }, scope, isIdle: delta.changed.length === 0 };
}

async function look(scene: Scene, question: Question): Promise<Looked> {
  const options = {
    waitMs: 1000 * (scene.settings.timeout_seconds ?? DEFAULT_WAIT_SECONDS),
    accepts: filterOf(scene, question.paths),
  };
  const { mode = 'delta', offset, section: named } = question;
  if (mode === 'delta') return lookAtDelta(scene, question, options);
  if (mode === 'full' || options.accepts) {
    const files = ownFilesIn(scene, options.accepts);
    const review = await scanOf(scene, files, mode === 'full' ? 'full' : 'turn', {
      ...options,
      goesOn: Boolean(offset ?? named),
    });
    return { review, scope: counted(files.length, 'file') };
  }
  const { review: delta } = await lookAtDelta(scene, question, options);
  const known = await knownIn(scene);
  const reasons = new Set(known.gaps.map(({ reason }) => reason));
  const review = { ...known, gaps: [...known.gaps, ...delta.gaps.filter(({ reason }) => !reasons.has(reason))] };
  const rest =
    ownFilesIn(scene, undefined).filter((path) => scene.snapshot.files.get(path)).length >
    known.checked.filter((path) => scene.snapshot.files.get(path)).length;
  const unseen: CheckGap[] = rest
    ? [{ state: 'partial', reason: 'the other files have not been checked; use mode=full', sources: [], paths: [] }]
    : [];
  return {
    review: { ...review, gaps: [...review.gaps, ...unseen] },
    scope: `${counted(known.checked.length, 'file')} checked so far`,
  };
}

function listingOf(name: string, found: readonly Diagnostic[], share: number): Listing {
  const rowOf = (each: Diagnostic): { group: string; text: string; data: unknown } => ({
    group: each.path,
    text: diagnosticText(each),
    data: diagnosticData(each),
  });
  return { name, sections: [section(name, `${name}: ${found.length}`, found, rowOf)], share };
}

export async function diagnosticsReport(question: Question, { project, snapshot, wait }: ToolContext): Promise<Part[]> {
  const { mode = 'delta' } = question;
  const { review, scope, isIdle } = await wait(() => look(engineOf(project).sceneOf(snapshot), question));
  const { gaps, checked, checkers, uncovered } = review;
  const kept = review.diagnostics.filter((each) => !isDismissed(each));
  const shown = mode === 'delta' ? kept.filter(({ isNew, mark }) => (mark ? mark.status === 'flagged' : isNew)) : kept;
  const [blockers, advisories] = [
    shown.filter(({ isBlocker }) => isBlocker),
    shown.filter(({ isBlocker }) => !isBlocker),
  ];
  const [older, dismissed] = [kept.length - shown.length, review.diagnostics.length - kept.length];
  const isWhole = gaps.length + uncovered.length === 0 && (checked.length > 0 || isIdle);
  const verdict =
    blockers.length > 0
      ? 'blocked'
      : !isWhole
        ? 'incomplete'
        : advisories.length > 0
          ? 'advisories'
          : isIdle
            ? 'unchanged'
            : 'clean';
  const words = {
    blocked: 'blocked',
    incomplete: 'incomplete, so not known to be clean',
    advisories: 'no blockers',
    unchanged: 'nothing to check',
    clean: mode === 'delta' ? 'nothing new' : 'clean',
  };
  const notices: (Notice | false)[] = [
    older > 0 && { note: `${counted(older, 'older or deferred finding')} in these files (mode=all)` },
    dismissed > 0 && { note: `${counted(dismissed, 'finding')} marked as false or suppressed` },
    uncovered.length > 0 && { note: `no compiler or linter has seen ${someOf(uncovered, 3)}; build it to be sure` },
    ...[...new Set(gaps.map(({ state }) => state))].map((state) => ({
      state,
      note: 'see the gaps; what was not checked may have findings',
    })),
  ];
  const gapRows = section('gaps', `gaps: ${gaps.length}`, gaps, (gap) => ({
    text: `  ${gap.state}: ${clipped(gapText(gap), MAX_GAP_LENGTH)}`,
    data: {
      state: gap.state,
      sources: gap.sources,
      reason: gap.reason,
      file_count: gap.paths.length,
      files: gap.paths.slice(0, 3),
    },
  }));
  return [
    { text: `${words[verdict]}: ${scope}`, data: { mode, verdict } },
    detail(checkers.length > 0 ? `checked by ${checkers.join(', ')}` : '', {
      checked_files: checked.length,
      checked_by: checkers,
      older,
      dismissed,
    }),
    listingOf('blockers', blockers, 4),
    listingOf('advisories', advisories, 1),
    { name: 'gaps', sections: [gapRows], preview: MAX_GAPS_SHOWN, share: 4 },
    ...notices.filter((notice) => notice !== false),
  ];
}
