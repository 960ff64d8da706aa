/**
 * Memory's part in the answers of other tools.
 *
 * Invariant: with memory switched off or no store, it loads nothing more. A store that cannot be read costs these
 * tools their facts, never their answer.
 */
import type { FactAbout, Scope } from '../../analysis/memory/about-code.js';
import { recordsOf } from '../../analysis/records.js';
import { isRecordsProblem } from '../../records/problems.js';
import { section, type Part } from '../../toolkit/report.js';
import { asQuote, QUOTED_DATA } from '../../toolkit/rows/stored-text.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { factRow, flagsOf } from './reports/rows.js';

type AboutCode = typeof import('../../analysis/memory/about-code.js');

export interface Remembered {
  readonly facts: readonly FactAbout[];
  readonly isCapped: boolean;
}

const MAX_NOTES = 3;
const MAX_QUOTE_LENGTH = 240;
const FACTS_SHOWN = 10;

/** Undefined when there is nothing to ask. Text says why memory could not be read. */
async function ask<Result>(
  { caller, project, wait }: ToolContext,
  question: (aboutCode: AboutCode) => Promise<Result>,
): Promise<Result | string | undefined> {
  if (caller.switchedOff.has('memory') || !recordsOf(project).exist()) return undefined;
  try {
    return await wait(async () => question(await import('../../analysis/memory/about-code.js')));
  } catch (error) {
    if (isRecordsProblem(error)) return error.message;
    throw error;
  }
}

export async function rememberedAbout(context: ToolContext, scope: Scope): Promise<Remembered | string> {
  return (await ask(context, ({ factsAbout }) => factsAbout(context, scope))) ?? { facts: [], isCapped: false };
}

/** For a brief. */
export async function openIssueLines(context: ToolContext, files: readonly string[]): Promise<string[]> {
  const issues = (await ask(context, ({ openIssuesAbout }) => openIssuesAbout(context, files))) ?? [];
  if (typeof issues === 'string') return [`Not known, since memory could not be read: ${issues}`];
  return issues.map(({ issue, notes, about }) => {
    const said = notes.slice(0, MAX_NOTES).map((note) => asQuote(note, MAX_QUOTE_LENGTH));
    const flags = [...new Set(about.map(flagsOf))].join('');
    return `${asQuote(issue.name, MAX_QUOTE_LENGTH)}${flags}${said.length > 0 ? `: ${said.join('; ')}` : ''}`;
  });
}

/** For a checklist: what was saved about the code that is to change. */
export async function checklistFacts(context: ToolContext, scope: Scope): Promise<Part[]> {
  const found = await rememberedAbout(context, scope);
  if (typeof found === 'string') return [{ state: 'unavailable', note: `memory could not be read: ${found}` }];
  const { facts, isCapped } = found;
  if (facts.length === 0) return [];
  const heading = `memory (check that each still holds): ${facts.length}${isCapped ? ' or more' : ''}`;
  return [
    { name: 'memory', sections: [section('memory', heading, facts, factRow)], preview: FACTS_SHOWN, share: 0.5 },
    QUOTED_DATA,
  ];
}
