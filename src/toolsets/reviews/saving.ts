/** The two writes. Invariant: every text is redacted here, whoever wrote it, and the answer says if any lost something. */
import { recordsOf } from '../../analysis/records.js';
import { withoutValuesOf } from '../../analysis/reviews/file-text.js';
import { newId } from '../../records/ids.js';
import { redacted } from '../../records/redaction.js';
import {
  REVIEW_LIMITS,
  statusesMeantBy,
  type Anchor,
  type CommentStatus,
  type Provenance,
  type Remark,
  type Review,
} from '../../records/review-model.js';
import { appendChange, commentsOf, insertReview, reviewWithId } from '../../records/reviews.js';
import type { Usage } from '../../search/models/chat/chat-model.js';
import type { WriteContext } from '../../toolkit/define-tool.js';
import type { Notice, Part } from '../../toolkit/report.js';
import type { Caller } from '../../toolkit/tool.js';
import { counted } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { onOneLine } from '../../workspace/strings/phrases.js';
import { pageFact, reviewData, shortCommit, unknownComment, unknownReview } from './wording.js';

export interface Draft extends Pick<Review, 'kind' | 'title' | 'summary' | 'verdict' | 'target' | 'commit_id'> {
  readonly comments: readonly (Anchor & Remark)[];
  /** Set for the work of the user's model. */
  readonly byModel?: { readonly name: string; readonly usage: Usage };
  /** As the call named it. */
  readonly repo?: string | undefined;
}

export interface CommentUpdate {
  readonly review_id: string;
  readonly comment_id: number;
  readonly status?: CommentStatus | undefined;
  readonly note?: string | undefined;
}

class Redactor {
  #count = 0;

  clean(text: string): string {
    const kept = redacted(text);
    if (kept !== text) this.#count++;
    return kept;
  }

  get notices(): Notice[] {
    return this.#count === 0
      ? []
      : [{ note: `what looked like a secret was redacted in ${counted(this.#count, 'text')}` }];
  }
}

function provenanceOf({ actor, client, surface = 'library' }: Caller): Provenance {
  return { source: surface, author: actor, client };
}

export async function saveReview(draft: Draft, { project, caller, signal }: WriteContext): Promise<Part[]> {
  const { kind, verdict, commit_id, byModel } = draft;
  const redactor = new Redactor();
  const oneLine = (text: string): string => onOneLine(redactor.clean(text));
  const review: Review = {
    id: newId('rev'),
    kind,
    title: oneLine(draft.title),
    summary: redactor.clean(draft.summary),
    verdict,
    target: draft.target && oneLine(draft.target),
    commit_id,
    ...provenanceOf(caller),
    ...(byModel && { source: 'model' }),
    model: byModel?.name ?? null,
    token_usage: byModel ? JSON.stringify(byModel.usage) : null,
    created_at: new Date().toISOString(),
  };
  const comments = draft.comments.map((comment, at) => ({
    ...comment,
    body: redactor.clean(comment.body),
    suggestion: comment.suggestion && redactor.clean(withoutValuesOf(comment.path, comment.suggestion)),
    number: at + 1,
    status: 'open' as const,
    changes: 0,
  }));
  const records = recordsOf(project);
  await records.write((db) => insertReview(db, records.scope, review, comments), { signal });

  const kept = comments.filter(({ kept_lines }) => kept_lines !== null).length;
  const contents = kind === 'report' ? '' : ` with ${counted(comments.length, 'comment')}`;
  const text = `saved ${kind} ${review.id}${contents}${commit_id === null ? '' : ` at ${shortCommit(commit_id)}`}; to read it: sextant show-review ${review.id}`;
  return [
    {
      text,
      data: {
        review: reviewData(
          review,
          comments.map((comment) => ({ ...comment, count: 1 })),
        ),
      },
    },
    pageFact(review.id, draft.repo),
    ...(kept === 0
      ? []
      : [
          {
            note: `${counted(kept, 'comment is', 'comments are')} on uncommitted lines, which are kept with the review`,
          },
        ]),
    ...redactor.notices,
  ];
}

export async function saveChange(update: CommentUpdate, { project, caller, signal }: WriteContext): Promise<Part[]> {
  const [id, number] = [update.review_id.trim(), update.comment_id];
  const [records, redactor] = [recordsOf(project), new Redactor()];
  if (!records.exist()) throw unknownReview(id);
  const note = update.note === undefined ? null : redactor.clean(update.note);
  const outcome = await records.write(
    async (db) => {
      const comments = await commentsOf(db, records.scope, id);
      const comment = comments[number - 1];
      if (!comment)
        throw (await reviewWithId(db, records.scope, id))
          ? unknownComment(id, number, comments.length)
          : unknownReview(id);
      const { status = comment.status } = update;
      const isChange = status !== comment.status || note !== null;
      if (isChange && comment.changes >= REVIEW_LIMITS.changes) {
        const cause = `Comment ${number} has been changed ${REVIEW_LIMITS.changes} times, which is the most`;
        throw new InputError('limit_reached', `${cause}; take it up in a new review.`);
      }
      const change = {
        comment_number: number,
        number: comment.changes + 1,
        status,
        note,
        changed_at: new Date().toISOString(),
      };
      if (isChange) await appendChange(db, records.scope, id, { ...change, ...provenanceOf(caller) });
      const statuses = comments.map((each) => (each === comment ? status : each.status));
      const left = statuses.filter((each) => statusesMeantBy('open').includes(each)).length;
      return { status, previous_status: comment.status, changed: isChange, left_to_address: left };
    },
    { signal },
  );
  const { status, previous_status: was, changed, left_to_address: left } = outcome;
  const how =
    status !== was
      ? `is ${status}, and was ${was}`
      : changed
        ? `has a new note, and is still ${status}`
        : `was ${status} already`;
  return [
    {
      text: `comment ${number} of ${id} ${how}; ${left} left to address`,
      data: { review_id: id, comment_id: number, ...outcome },
    },
    ...redactor.notices,
  ];
}
