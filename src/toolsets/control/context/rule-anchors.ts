/** The architecture rules in force for a subject, as doc anchors. */
import { recordsBearingOn } from '../../../analysis/architecture/rules-for.js';
import { declarationsOf } from '../../../analysis/control/context/subject.js';
import { asName, linesOf, reasonsData, recordLine, whyOf } from '../../../toolkit/rows/record-rows.js';
import type { Entry, Question } from './model.js';

/** Code is read as the run has it. A record that has changed since is left out, as any document is. */
export async function ruleAnchors({
  request,
  context,
  basis,
  subject,
}: Question): Promise<{ entries: Entry[]; gap?: string | undefined }> {
  if (!request.facets.includes('docs')) return { entries: [] };
  const { snapshot, drift } = basis;
  const drifted = new Set(drift.map(({ path }) => path));
  const others = subject.files.filter((path) => !snapshot.files.get(path) && !drifted.has(path));
  const work = { files: others, symbols: declarationsOf(snapshot, subject), components: [], task: '' };
  const { applicable, conflicts, gap } = await context.wait((report) =>
    recordsBearingOn(work, { project: context.project, snapshot, present: context.snapshot }, report, drifted),
  );
  const entries = applicable.flatMap((rule) => {
    const { record } = rule;
    if (!record.binds) return [];
    const { id, path, facts, status } = record;
    const rivals = conflicts.flatMap(({ records }) =>
      records.includes(record) ? records.filter((each) => each !== record).map((each) => each.id) : [],
    );
    return {
      text: `${recordLine(record)} ${whyOf(rule, 1)}${rivals.length > 0 ? `; may conflict with ${rivals.map(asName).join(', ')}` : ''}`,
      data: {
        id,
        path,
        line: linesOf(record)[0],
        title: facts.title,
        names: rule.reasons[0]?.subject,
        status,
        binds: true,
        ...reasonsData(rule),
        ...(rivals.length > 0 && { may_conflict_with: rivals }),
      },
    };
  });
  return { entries, gap };
}
