import { compareWithIntent, finishIntent } from '../../analysis/control/finish.js';
import {
  ownFilesOf,
  requireIntent,
  type ChangedSymbol,
  type Intent,
  type JudgedFile,
  type Outcome,
} from '../../analysis/control/intents.js';
import type { WriteContext } from '../../toolkit/define-tool.js';
import { detail, section, type Listing, type Notice, type Part, type Row, type Section } from '../../toolkit/report.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { clipped, counted, someOf } from '../../toolkit/wording.js';
import { quotedText } from './stored-text.js';

export interface FinishPlan {
  readonly intent: Intent;
  readonly outcome: Outcome;
  readonly isDryRun: boolean;
}

type Status = 'active' | 'finished' | 'already_finished';

export async function planFinish(
  id: string,
  isDryRun: boolean,
  { project, snapshot, wait }: ToolContext,
): Promise<FinishPlan> {
  const intent = await requireIntent(project, id);
  const outcome = intent.outcome ?? (await wait((report) => compareWithIntent(project, snapshot, intent, report)));
  return { intent, outcome, isDryRun };
}

function filesThatAre({ files }: Outcome, wanted: JudgedFile['standing']): JudgedFile[] {
  return files.filter(({ standing }) => standing === wanted);
}

function reasonOf(outcome: Outcome): string {
  const [violations, unexpected] = [filesThatAre(outcome, 'violation'), filesThatAre(outcome, 'unexpected')];
  const faults = [
    ...(violations.length > 0 ? [`${counted(violations.length, 'do-not-touch file')} changed`] : []),
    ...(unexpected.length > 0 ? [`${counted(unexpected.length, 'undeclared file')} changed`] : []),
  ];
  const count = ownFilesOf(outcome.files).length;
  if (faults.length > 0) return faults.join(', ');
  return count > 0 ? `${counted(count, 'file')} changed, all declared` : 'it has changed no file';
}

function fileRow({ path, status, standing, by }: JudgedFile): Row {
  const cause = by === undefined ? {} : { [standing === 'violation' ? 'rule' : 'intent_id']: by };
  return { text: `  ${path} ${status}${by && by !== path ? ` (${by})` : ''}`, data: { path, status, ...cause } };
}

function filesListing(outcome: Outcome): Listing {
  const of = (key: string, title: string, standing: JudgedFile['standing']): Section => {
    const files = filesThatAre(outcome, standing);
    return section(key, `${title}: ${files.length}`, files, fileRow);
  };
  const { unchanged } = outcome;
  const sections = [
    of('violations', 'do-not-touch violations', 'violation'),
    of('unexpected', 'unexpected', 'unexpected'),
    of('in_scope', 'in scope', 'in_scope'),
    of('related', 'related', 'related'),
    of('other_intents', 'declared by another intent', 'other_intent'),
    section('declared_unchanged', `allowed and not changed: ${unchanged.length}`, unchanged, (pattern) => ({
      text: `  ${pattern}`,
      data: pattern,
    })),
  ];
  return { name: 'files', sections, share: 2 };
}

function symbolRow({ file, name, kind, signature_changed }: ChangedSymbol): Row {
  return {
    group: `  ${file}`,
    text: `  ${name === '' ? 'top-level code' : `${kind} ${clipped(name, 100)}`}${signature_changed ? ' [signature]' : ''}`,
    data: { file, name: name || null, kind, ...(signature_changed && { signature_changed }) },
  };
}

function symbolsListing({ symbols }: Outcome): Listing {
  const sections = (['removed', 'changed', 'added'] as const).map((wanted) => {
    const items = symbols.filter(({ status }) => status === wanted);
    return section(`symbols_${wanted}`, `symbols ${wanted}: ${items.length}`, items, symbolRow);
  });
  return { name: 'symbols', sections };
}

function noticesOf(intent: Intent, outcome: Outcome): Notice[] {
  const notices: Notice[] = [];
  if ((intent.commit ?? null) !== outcome.commit) {
    const [from, to] = [intent.commit, outcome.commit].map((commit) => commit?.slice(0, 8) ?? 'no commit');
    notices.push({ note: `HEAD moved from ${from} to ${to}; what a commit, pull or checkout changed counts too` });
  }
  if (intent.worktree !== outcome.worktree)
    notices.push({ note: `its worktree ${intent.worktree} is gone, so ${outcome.worktree} was compared` });
  if (filesThatAre(outcome, 'other_intent').length > 0)
    notices.push({
      state: 'unconfirmed',
      note: 'files that another intent declared are taken as its work; the tree does not say who edited them',
    });
  if (outcome.uncompared.length > 0)
    notices.push({
      state: 'partial',
      note: `symbols not compared, as git lacks the starting text: ${someOf(outcome.uncompared, 3)}`,
    });
  return notices;
}

function reportOf(intent: Intent, outcome: Outcome, status: Status): Part[] {
  const state = {
    active: 'is still active (dry run)',
    finished: 'is finished',
    already_finished: `was finished at ${intent.finishedAt}; this is the recorded result`,
  }[status];
  const { verdict } = outcome;
  return [
    {
      text: `verdict: ${verdict} (${reasonOf(outcome)})\n${intent.id} ${state}`,
      data: { verdict, status, intent_id: intent.id, run_id: intent.runId, finished_at: intent.finishedAt ?? null },
    },
    detail(`declared: ${quotedText(intent.description)}`, {
      description: intent.description,
      started_at: intent.startedAt,
    }),
    filesListing(outcome),
    symbolsListing(outcome),
    ...noticesOf(intent, outcome),
  ];
}

export async function finishReport(
  { intent, outcome, isDryRun }: FinishPlan,
  { project, signal }: WriteContext,
): Promise<Part[]> {
  if (intent.outcome) return reportOf(intent, outcome, 'already_finished');
  if (isDryRun) return reportOf(intent, outcome, 'active');
  const { intent: closed, isFirst } = await finishIntent(project, intent, outcome, signal);
  return reportOf(closed, closed.outcome ?? outcome, isFirst ? 'finished' : 'already_finished');
}
