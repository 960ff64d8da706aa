/** Fits the sections of a brief into its budget. A brief is one text, so it cannot be paged as other answers are. */
import { BYTES_PER_TOKEN } from '../../../toolkit/budget.js';
import type { Fact, Notice } from '../../../toolkit/report.js';

export interface BriefSection {
  readonly key: string;
  readonly title: string;
  /** Markdown, the most important first. */
  readonly lines: readonly string[];
  /** Said in place of no lines. Without it, the section is left out. */
  readonly whenEmpty?: string;
  /** Its claim on a tight budget, where the others have 1. */
  readonly share?: number;
}

// For what every answer may add around it: its states, and the worktree that it speaks of.
const FRAME_BYTES = 160;

/** Stays text whatever it holds. */
export function codeSpan(text: string): string {
  const longestRun = Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length));
  const [fence, gap] = ['`'.repeat(longestRun + 1), longestRun > 0 ? ' ' : ''];
  return `${fence}${gap}${text.replace(/[\r\n]+/g, ' ')}${gap}${fence}`;
}

function briefOf(opening: string, shown: ReadonlyMap<BriefSection, number>): Fact {
  const counts: Record<string, number> = {};
  const omitted: Record<string, number> = {};
  const blocks = [...shown].flatMap(([{ key, title, lines, whenEmpty }, count]) => {
    counts[key] = count;
    if (count < lines.length) omitted[key] = lines.length - count;
    const body = [...lines.slice(0, count), ...(key in omitted ? [`(${omitted[key]} more left out)`] : [])].map(
      (line) => `- ${line}`,
    );
    return body.length > 0 || whenEmpty ? [`### ${title}`, ...(body.length > 0 ? body : [whenEmpty])].join('\n') : [];
  });
  const brief = [opening, ...blocks].join('\n\n');
  return { text: brief, data: { brief, counts, omitted } };
}

export function fitBrief(
  opening: string,
  sections: readonly BriefSection[],
  tokens: number,
  notices: readonly Notice[],
): Fact {
  const room = tokens * BYTES_PER_TOKEN - FRAME_BYTES - Buffer.byteLength(JSON.stringify(notices));
  const shown = new Map(sections.map((each) => [each, 0]));
  const spentBy = (each: BriefSection): number => (shown.get(each) ?? 0) / (each.share ?? 1);
  const open = [...sections];
  for (let next = open[0]; next; next = open.sort((a, b) => spentBy(a) - spentBy(b))[0]) {
    const count = shown.get(next) ?? 0;
    shown.set(next, count + 1);
    // The JSON form is the longer one, so the same brief serves both.
    if (count < next.lines.length && Buffer.byteLength(JSON.stringify(briefOf(opening, shown).data)) <= room) continue;
    shown.set(next, count);
    open.shift();
  }
  return briefOf(opening, shown);
}
