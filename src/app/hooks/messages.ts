/** What hooks say to a model. Each says that it is from a program, so that it is not taken for the user's word. */
import type { CheckGap, Diagnostic } from '../../analysis/checks/review.js';
import { diagnosticText, gapText } from '../../toolkit/rows/diagnostic-rows.js';
import { clipped, counted } from '../../toolkit/wording.js';

const MAX_BLOCKERS = 10;
const MAX_ADVISORIES = 5;
const MAX_GAPS = 4;
const MAX_LINE_LENGTH = 320;

/** Undefined when there is nothing to say. */
export function signed(...parts: readonly (string | undefined | false)[]): string | undefined {
  const said = parts.filter(Boolean);
  return said.length > 0 ? `[Sextant, automatic] ${said.join('\n')}` : undefined;
}

function listed(heading: string, found: readonly Diagnostic[], most: number): string[] {
  if (found.length === 0) return [];
  const rest = found.length > most ? [`  and ${found.length - most} more; call diagnostics`] : [];
  return [
    heading,
    ...found
      .slice(0, most)
      .map((each) => `  ${each.path}:${diagnosticText({ ...each, message: clipped(each.message, MAX_LINE_LENGTH) })}`),
    ...rest,
  ];
}

export function findingsText(found: readonly Diagnostic[], gaps: readonly CheckGap[]): string {
  const [blockers, advisories] = [
    found.filter(({ isBlocker }) => isBlocker),
    found.filter(({ isBlocker }) => !isBlocker),
  ];
  return [
    ...listed(`${counted(blockers.length, 'new blocker')}, to fix before you finish:`, blockers, MAX_BLOCKERS),
    ...listed(`${counted(advisories.length, 'new advisory', 'new advisories')}:`, advisories, MAX_ADVISORIES),
    ...gaps
      .slice(0, MAX_GAPS)
      .map((gap) => `Not known to be clean (${gap.state}): ${clipped(gapText(gap), MAX_LINE_LENGTH)}.`),
    ...(gaps.length > MAX_GAPS ? [`${gaps.length - MAX_GAPS} more checks were incomplete; call diagnostics.`] : []),
  ].join('\n');
}
