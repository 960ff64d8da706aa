/** The architecture rules in force for the work that a brief is about. */
import { recordsBearingOn } from '../../../analysis/architecture/rules-for.js';
import { issueText, linesOf, whyOf } from '../../../toolkit/rows/record-rows.js';
import { asQuote } from '../../../toolkit/rows/stored-text.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { codeSpan, type BriefSection } from './brief-layout.js';
import type { Scope } from './brief-starts.js';

/** None for a repository without rules, whose brief then has no count for them. */
export async function ruleSections(
  task: string,
  { starts, given }: Scope,
  context: ToolContext,
): Promise<BriefSection[]> {
  const work = { files: [...given], symbols: starts.map(({ symbol }) => symbol), components: [], task };
  const { applicable, conflicts, gap } = await context.wait((report) => recordsBearingOn(work, context, report));
  const rules = applicable.filter(({ record }) => record.binds);
  if (rules.length === 0 && gap === undefined) return [];
  const lines = rules.map((rule) => {
    const { id, path, facts } = rule.record;
    const place = codeSpan(`${path}:${linesOf(rule.record).join('-')}`);
    return `${id === path ? '' : `${codeSpan(id)} `}${asQuote(facts.title)} ${place} (${whyOf(rule, 1)})`;
  });
  return [
    {
      key: 'rules',
      title: 'Architecture rules in force',
      lines: gap ? [`Incomplete, as ${gap}`, ...lines] : lines,
      share: 2,
    },
    {
      key: 'conflicts',
      title: 'Rules that may conflict, for the user to decide',
      lines: conflicts.map(issueText),
      share: 2,
    },
  ];
}
