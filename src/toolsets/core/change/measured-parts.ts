/** What `get_pr_context` and `verify_plan` say of measured runs. Both are empty when there is no report. */
import type { Change } from '../../../analysis/change/model.js';
import { measurementsAround, type GivenReports } from '../../../analysis/runtime/runs.js';
import type { CodeSymbol } from '../../../graph/model.js';
import type { Notice, Part } from '../../../toolkit/report.js';
import type { ToolContext } from '../../../toolkit/tool.js';

function pathsOf({ files }: Change, tests: readonly CodeSymbol[]): string[] {
  return [...files.map(({ path }) => path), ...tests.map(({ file }) => file.path)];
}

/**
 * The listing `measured`. `tests` are symbols of `change.after`. `reports` are absolute or relative to the root, and
 * may lie outside it, so they must come from the user's own command line. One that cannot be read is an `InputError`.
 */
export async function measuredParts(
  context: ToolContext,
  change: Change,
  tests: readonly CodeSymbol[],
  reports?: GivenReports,
): Promise<Part[]> {
  const measurements = await measurementsAround(context, pathsOf(change, tests), reports);
  return measurements ? (await import('../measured/change-parts.js')).reviewParts(measurements, change, tests) : [];
}

export async function measuredNotes(
  context: ToolContext,
  change: Change,
  selection: { readonly tests: readonly { readonly symbol: CodeSymbol }[]; readonly untested: readonly CodeSymbol[] },
): Promise<Notice[]> {
  const tests = selection.tests.map(({ symbol }) => symbol);
  const measurements = await measurementsAround(context, pathsOf(change, tests));
  if (!measurements) return [];
  return (await import('../measured/change-parts.js')).planNotices(measurements, change, tests, selection.untested);
}
