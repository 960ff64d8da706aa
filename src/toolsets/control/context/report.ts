/** Answers `get_implementation_context`. Invariant: it reads, and writes no record. */
import { patternsOf } from '../../../analysis/control/boundaries.js';
import { basisOf, type MissingRun } from '../../../analysis/control/context/basis.js';
import { subjectOf } from '../../../analysis/control/context/subject.js';
import { detail, type Fact, type Part } from '../../../toolkit/report.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { clipped } from '../../../toolkit/wording.js';
import { sha256Of } from '../../../workspace/strings/sha256.js';
import { changeControl } from './change-control.js';
import { analysisFact, named, nextStepsOf, noticesOf, subjectFact } from './heading.js';
import { memoryLanes } from './memory-lanes.js';
import type { ContextRequest, Question } from './model.js';
import { project, type Delivery, type Draft } from './projection.js';
import { callContext, structuralContext } from './structure.js';
import { truthMap } from './truth-map.js';

function stepsFact(steps: readonly string[]): Fact {
  return { text: `next: ${steps.join(' ')}`, data: { next_steps: steps } };
}

function needsAnalysis({ runId, lost }: MissingRun): Part[] {
  const id = clipped(runId, 40);
  const reason =
    lost.length > 0
      ? `git does not have the text that it pinned for ${named(lost)}`
      : 'no intent of this repository has pinned it';
  return [
    {
      text: `status: needs_analysis (${id})`,
      data: { status: 'needs_analysis', analysis: { run_id: id, call_graph_status: 'unavailable' } },
    },
    detail(reason, { reason }),
    stepsFact(['Leave out run_id and intent_id for the working tree, or pin that with start_controlled_change.']),
    { state: 'unavailable', note: 'the run cannot be rebuilt' },
  ];
}

/** The run's id covers every file. The settings and the lost files are what else decides its graph. */
function artifactDigestOf({ basis: { runId, lost, snapshot }, context }: Question): string {
  const substitutes = lost.map((path) => [path, snapshot.files.get(path)?.info.hash]);
  return sha256Of(JSON.stringify([runId, context.project.view().config, substitutes]));
}

function statusOf({ subject }: Question): Draft['status'] {
  // An intent may allow only files that are yet to be created.
  if (subject.files.length > 0 || subject.source === 'intent') return 'ok';
  return subject.source === 'changed_scope' ? 'no_current_work' : 'subject_not_found';
}

export async function contextReport(given: ContextRequest, context: ToolContext, delivery: Delivery): Promise<Part[]> {
  const patterns = patternsOf(context.project.root, given.paths);
  // Order means something only where a pattern takes another back.
  const request = { ...given, paths: patterns.some((pattern) => pattern.startsWith('!')) ? patterns : patterns.sort() };
  const basis = await context.wait((report) => basisOf(context.project, context.snapshot, request, report));
  if (!('manifest' in basis)) return needsAnalysis(basis);
  const question = { request, context, basis, subject: await subjectOf(context.project.root, basis, request) };
  const status = statusOf(question);
  const evidence =
    question.subject.files.length === 0
      ? []
      : [
          ...(await structuralContext(question)),
          ...callContext(question),
          ...(await truthMap(question)),
          ...(await memoryLanes(question)),
        ];
  const draft = {
    question,
    status,
    artifactDigest: artifactDigestOf(question),
    analysis: analysisFact(
      question,
      evidence.some(({ isOpen }) => isOpen),
    ),
    details: [subjectFact(question), ...(status === 'ok' ? [] : [stepsFact(await nextStepsOf(question))])],
    notices: noticesOf(question),
    collections: [...(await changeControl(question)), ...evidence],
  };
  return project(draft, delivery);
}
