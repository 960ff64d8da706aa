/** What a context says about itself: its run, its freshness and its subject. None of it counts as evidence. */
import { namesakesOf, qualnameOf } from '../../../analysis/control/context/qualnames.js';
import { unresolvedCallsIn } from '../../../analysis/control/context/relations.js';
import { MAX_SUBJECT_FILES } from '../../../analysis/control/context/subject.js';
import { activeIntentsOf } from '../../../analysis/control/intents.js';
import { isRecordsProblem } from '../../../records/problems.js';
import type { Data, Fact, Notice } from '../../../toolkit/report.js';
import { clipped, counted, someOf } from '../../../toolkit/wording.js';
import { CONFIG_FILE } from '../../../workspace/config.js';
import { worktreeOf } from '../../../analysis/tenant.js';
import type { Question } from './model.js';

const MAX_NAMED = 5;

export function boundsOf(total: number, shown: number): Data {
  return { total, shown, truncated: shown < total, omitted: total - shown };
}

function sampleOf(items: readonly unknown[], total = items.length): Data {
  return { ...boundsOf(total, Math.min(items.length, MAX_NAMED)), items: items.slice(0, MAX_NAMED) };
}

export function named(items: readonly string[], total = items.length): string {
  const shown = items.slice(0, MAX_NAMED).map((item) => clipped(item, 100));
  return `${shown.join(', ')}${total > shown.length ? ` and ${total - shown.length} more` : ''}`;
}

function callGraphStatusOf({ basis: { snapshot, lost }, subject }: Question): 'complete' | 'partial' | 'unavailable' {
  const indexed = subject.files.flatMap((path) => snapshot.files.get(path)?.info ?? []);
  if (indexed.length === 0) return 'unavailable';
  const isPartial =
    lost.length > 0 ||
    subject.fileCount > subject.files.length ||
    indexed.some(({ errorLines }) => errorLines.length > 0) ||
    snapshot.status.skipped.some(({ path }) => subject.wholeFiles.has(path)) ||
    unresolvedCallsIn(snapshot, subject).length > 0;
  return isPartial ? 'partial' : 'complete';
}

export function analysisFact(question: Question, hasOpenCallers: boolean): Fact & { readonly brief: Fact } {
  const { runId, isPinned, drift } = question.basis;
  const status = drift.length > 0 ? 'drifted' : 'fresh';
  const own = callGraphStatusOf(question);
  const callGraph = own === 'complete' && hasOpenCallers ? 'partial' : own;
  const changes = drift.length > 0 ? ` (${named(drift.map((file) => `${file.path} ${file.status}`))})` : '';
  return {
    text: `run: ${runId} (${isPinned ? 'pinned' : 'working tree'}), ${status}${changes}; call graph ${callGraph}`,
    data: {
      analysis: {
        run_id: runId,
        source: isPinned ? 'pinned_run' : 'working_tree',
        call_graph_status: callGraph,
        freshness: { status, ...(drift.length > 0 && { changed_files: sampleOf(drift) }) },
      },
    },
    brief: { text: `run: ${runId}, ${status}`, data: { analysis: { run_id: runId, freshness: { status } } } },
  };
}

export function subjectFact({ subject }: Question): Fact {
  const { source, files, fileCount, wholeFiles, unresolved } = subject;
  const symbols = [...new Set(subject.named.map(qualnameOf))];
  const names = [...symbols, ...wholeFiles];
  const missing = unresolved.length > 0 ? `\nnot in this run: ${named(unresolved)}` : '';
  return {
    text: `subject (${source}): ${named(names, names.length + fileCount - files.length) || 'none'}${missing}`,
    data: {
      subject: {
        source,
        files: sampleOf(files, fileCount),
        ...(symbols.length > 0 && { symbols: sampleOf(symbols) }),
        ...(unresolved.length > 0 && { unresolved: sampleOf(unresolved) }),
      },
    },
  };
}

export function noticesOf({ basis: { drift, lost }, subject }: Question): Notice[] {
  const notices: Notice[] = [];
  if (drift.length > 0) {
    const note = 'this describes the run, not the tree as it is now; for that, leave out intent_id and run_id';
    notices.push({ state: 'unconfirmed', note });
  }
  if (lost.length > 0)
    notices.push({
      state: 'partial',
      note: `git lacks the pinned text of these, so they are read as they are now: ${named(lost)}`,
    });
  if (drift.some(({ path }) => path === CONFIG_FILE))
    notices.push({
      state: 'partial',
      note: `${CONFIG_FILE} has changed since the run, and its present settings apply`,
    });
  if (subject.fileCount > subject.files.length)
    notices.push({
      state: 'partial',
      note: `only ${MAX_SUBJECT_FILES} of the ${counted(subject.fileCount, 'file')} were looked at; narrow the paths`,
    });
  return notices;
}

async function ownActiveIntents({ context: { project } }: Question): Promise<string[]> {
  try {
    return (await activeIntentsOf(project))
      .filter(({ worktree }) => worktree === worktreeOf(project))
      .map(({ id }) => id);
  } catch (error) {
    if (isRecordsProblem(error)) return [];
    throw error;
  }
}

/** For an answer that has no subject. */
export async function nextStepsOf(question: Question): Promise<string[]> {
  const { basis, subject, request } = question;
  if (subject.source === 'changed_scope') {
    const ids = basis.intent ? [] : await ownActiveIntents(question);
    return [
      `${subject.lacksGit ? 'Git cannot say what has changed here' : 'Nothing is uncommitted'}; pass paths or symbols.`,
      ...(ids.length > 0 ? [`Or pass an active intent as intent_id: ${someOf(ids, 3)}.`] : []),
    ];
  }
  const namesakes = request.symbols.flatMap((written) => namesakesOf(basis.snapshot, written)).map(qualnameOf);
  return [
    ...(namesakes.length > 0 ? [`Symbols of that name: ${named(namesakes)}.`] : []),
    ...(request.symbols.length > 0 ? ['Find the symbol with search and pass its id, or pass its file in paths.'] : []),
    ...(request.paths.length > 0 ? ['Paths start at the root, and files that git ignores are not seen.'] : []),
    ...(basis.drift.length > 0 ? ['What was added after the run is not in it; leave out intent_id and run_id.'] : []),
  ];
}
