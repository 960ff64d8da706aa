// Scores calls on a sample of sites, for a language that has no compiler to give the truth.
import { ratesOf } from './rates.mjs';

/**
 * A label is `{ file, line, name, targets }`, with each target as `file:line`. No targets means a dependency's, and
 * `null` that the place is no call or that its source does not decide it.
 */
export function scoreLabels(labels, edges) {
  const tally = { right: 0, wrong: 0, expected: 0 };
  const faults = { wrong: [], missed: [] };
  const judged = labels.filter(({ targets }) => targets !== null);
  for (const { file, line, name, targets } of judged) {
    const here = edges.filter((edge) => edge.file === file && edge.line === line && edge.name === name);
    const claimed = new Set(here.map((edge) => `${edge.target_file}:${edge.target_line}`));
    const fault = (note) => ({ file, line, note: `${name}: ${note}truth ${targets.join(', ') || 'external'}` });
    for (const target of claimed) if (!targets.includes(target)) faults.wrong.push(fault(`claimed ${target}; `));
    if (targets.length === 0) continue;
    tally.expected++;
    if (targets.some((target) => claimed.has(target))) tally.right++;
    else faults.missed.push(fault(''));
  }
  tally.wrong = faults.wrong.length;
  return { total: { ...ratesOf(tally), labelled: judged.length }, parts: {}, faults };
}
