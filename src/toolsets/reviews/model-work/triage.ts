/**
 * A review of the security findings, with a model's opinion on each.
 *
 * Invariant: places, severities and the verdict are the scanner's. Every finding is an open comment, or is counted in
 * the summary, whatever the model says.
 */
import { anchorPlaces } from '../../../analysis/reviews/anchoring.js';
import { REVIEW_LIMITS, type Anchor, type Remark } from '../../../records/review-model.js';
import {
  totalUsage,
  type ChatModel,
  type CompletionRequest,
  type Usage,
} from '../../../search/models/chat/chat-model.js';
import { ModelError, RefusedError } from '../../../search/models/embedder.js';
import type { Part } from '../../../toolkit/report.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { clipped, counted, someOf } from '../../../toolkit/wording.js';
import { InputError } from '../../../workspace/input-error.js';
import type { SecurityQuestion } from '../../security/findings-report.js';
import { saveReview } from '../saving.js';
import { placeText } from '../wording.js';
import { modelName, type ModelWorkOptions } from './model-work.js';
import { JUDGEMENTS, opinionIn, requestAbout, type Opinion } from './opinion.js';
import { subjectsOf, type Subject } from './triage-subjects.js';

export interface TriageOptions extends Pick<SecurityQuestion, 'min_severity' | 'path'>, ModelWorkOptions {
  /** How many findings the model is asked about. */
  readonly limit?: number | undefined;
}

/** An opinion, or why there is none. */
type Outcome = Opinion | string;

const DEFAULT_LIMIT = 25;
const MAX_FINDING_LENGTH = 1500;
const LABELS = { real: 'likely real', false_positive: 'likely a false positive', unsure: 'unsure' };

async function consult(
  model: ChatModel,
  requests: readonly CompletionRequest[],
  signal: AbortSignal | undefined,
  tell: ModelWorkOptions['tell'],
): Promise<{ outcomes: Outcome[]; usages: Usage[]; failure: string | undefined }> {
  const outcomes: Outcome[] = [];
  const usages: Usage[] = [];
  let [failure, isDown]: [string | undefined, boolean] = [undefined, false];
  for (const [at, request] of requests.entries()) {
    if (isDown) {
      outcomes.push('the model had stopped answering');
      continue;
    }
    tell?.(`Asking about finding ${at + 1} of ${requests.length}.`);
    try {
      const completion = await model.complete({ ...request, signal });
      usages.push(completion.usage);
      outcomes.push(
        opinionIn(completion) ??
          `the model's answer ${completion.isCut ? 'was cut off' : 'held no judgement with a reason'}`,
      );
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      // A refusal may be of this finding alone.
      [failure, isDown] = [error.message, !(error instanceof RefusedError)];
      outcomes.push('the request failed');
    }
  }
  if (failure !== undefined && usages.length === 0)
    throw new InputError('model_failed', `${failure} Nothing was saved.`);
  return { outcomes, usages, failure };
}

function remarkOn({ severity, finding, remedy }: Subject, outcome: Outcome): Remark {
  const said =
    typeof outcome === 'string'
      ? `Not judged: ${outcome}.`
      : `The model's opinion, unverified: ${LABELS[outcome.judgement]}. ${outcome.reason}`;
  return {
    severity,
    category: 'security',
    body: `${clipped(finding, MAX_FINDING_LENGTH)}\n\n${said}`,
    suggestion: remedy,
  };
}

/** Saves the review, and says so. It reads no file once it has asked the model, so an edit meanwhile costs nothing. */
export async function writeTriage(
  context: ToolContext,
  model: ChatModel,
  options: TriageOptions = {},
): Promise<Part[]> {
  const { min_severity = 'medium', path, limit = DEFAULT_LIMIT, tell } = options;
  const { subjects, gaps, suppressed } = await subjectsOf({ min_severity, path }, context);
  const { commit, anchors } = await anchorPlaces(
    context,
    subjects.slice(0, REVIEW_LIMITS.comments).map(({ place }) => place),
  );
  const anchored = subjects.flatMap((subject, at): (Subject & { anchor: Anchor })[] => {
    const anchor = anchors[at];
    return typeof anchor === 'object' ? [{ ...subject, anchor }] : [];
  });
  const loose = subjects
    .filter((_, at) => typeof anchors[at] !== 'object')
    .map(({ place }) => placeText(place.path, place));
  const requests = anchored
    .slice(0, limit)
    .map(({ finding, excerpt }) => requestAbout(clipped(finding, MAX_FINDING_LENGTH), excerpt()));
  const { outcomes, usages, failure } = await consult(model, requests, context.signal, tell);

  const opinions = outcomes.filter((outcome) => typeof outcome !== 'string');
  const tally = JUDGEMENTS.map(
    (each) => [each, opinions.filter(({ judgement }) => judgement === each).length] as const,
  );
  const unjudged = subjects.length - opinions.length;
  const counts = [...tally.map(([each, count]) => `${LABELS[each]}: ${count}`), `not judged: ${unjudged}`].join('; ');
  const found = `${counted(subjects.length, 'finding')} of ${min_severity} severity or worse${suppressed > 0 ? `, beside ${suppressed} suppressed` : ''}`;
  const shortfalls = [
    anchored.length > limit && `the model was asked about the ${limit} that weigh most; a higher limit covers the rest`,
    opinions.length < outcomes.length &&
      `${outcomes.length - opinions.length} of ${outcomes.length} questions got no usable answer${failure === undefined ? '' : `: ${failure}`}`,
    loose.length > 0 &&
      `${counted(loose.length, 'finding has', 'findings have')} no comment, for want of room or of a readable file: ${someOf(loose, 10)}`,
  ].filter((note) => note !== false);
  const headline =
    subjects.length > 0 ? `${found}. In the model's opinion, ${counts}.` : `${found}; the model was not asked.`;
  const notes = [...shortfalls, ...gaps.map(({ note }) => note)];
  const saved = await saveReview(
    {
      kind: 'review',
      title: 'Security triage',
      summary: clipped(
        [headline, notes.map((note) => `- ${note}`).join('\n')].join('\n\n').trim(),
        REVIEW_LIMITS.summary,
      ),
      verdict: subjects.some(({ severity }) => severity === 'high' || severity === 'critical')
        ? 'request_changes'
        : 'comment',
      target: path === undefined ? null : clipped(path, REVIEW_LIMITS.target),
      commit_id: commit,
      comments: anchored.map((subject, at) => ({
        ...subject.anchor,
        ...remarkOn(subject, outcomes[at] ?? 'it was past the limit'),
      })),
      byModel: { name: modelName(model), usage: totalUsage(usages) },
    },
    context,
  );
  return [
    {
      text: headline,
      data: { findings: subjects.length, opinions: { ...Object.fromEntries(tally), not_judged: unjudged } },
    },
    ...saved,
    ...shortfalls.map((note) => ({ state: 'partial' as const, note })),
    ...gaps,
  ];
}
