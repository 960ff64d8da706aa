/**
 * Cuts a report to its token budget.
 *
 * Invariant: the delivered form never exceeds the budget, and whatever is left out is counted and can be asked for.
 */
import { InputError } from '../workspace/input-error.js';
import { Page, textOfRow } from './page.js';
import { render, type Layout } from './render.js';
import { isListing, isNotice, type Part } from './report.js';
import type { Answer, AnswerFormat } from './tool.js';
import { quoted } from './wording.js';

const MIN_TOKENS = 256;
const MAX_TOKENS = 20_000;
export const DEFAULT_TOKENS = 4000;
export const BYTES_PER_TOKEN = 4;

export interface Paging {
  readonly maxTokens: number;
  readonly section: string | undefined;
  readonly offset: number;
  readonly limit: number | undefined;
}

export function clampedTokens(asked: number): number {
  return Math.min(Math.max(asked, MIN_TOKENS), MAX_TOKENS);
}

function bytesOf(answer: Answer, format: AnswerFormat): number {
  return Buffer.byteLength(format === 'json' ? JSON.stringify(answer.data) : answer.text);
}

function pagesOf(parts: readonly Part[], { section, offset, limit }: Paging): Page[] {
  const listings = parts.filter(isListing);
  const named = listings.find(({ name }) => name === section);
  if (section !== undefined && !named) {
    const names = listings.map(({ name }) => name).join(', ');
    throw new InputError('invalid_argument', `This answer has no section ${quoted(section)}; use one of: ${names}.`);
  }
  const focus = named ?? (offset > 0 ? listings[0] : undefined);
  return listings.map((listing, position) => {
    const rows = limit ?? (focus ? undefined : listing.preview) ?? listing.defaultLimit ?? Infinity;
    const needsName = listing === named || position > 0 || listing.preview !== undefined;
    return new Page(listing, listing === focus ? offset : 0, rows, !focus || listing === focus, needsName);
  });
}

/** Adds rows, always to the page that has had the least, and returns the pages in the order that they grew. */
function fill(pages: readonly Page[], format: AnswerFormat, room: number): Page[] {
  const grown: Page[] = [];
  const open = pages.filter(({ total }) => total > 0).map((page) => ({ page, spent: 0 }));
  for (let next = open[0]; next; next = open.sort((a, b) => a.spent - b.spent)[0]) {
    const row = next.page.peek();
    const form = row && (format === 'json' ? `${JSON.stringify(row.data)},` : textOfRow(row, next.page.rows.at(-1)));
    const cost = Buffer.byteLength(form ?? '');
    // The first row is always tried, because showing it can remove the note about omitted rows.
    if (!row || (cost > room && grown.length > 0)) {
      open.shift();
      continue;
    }
    next.page.rows.push(row);
    grown.push(next.page);
    next.spent += cost / (next.page.listing.share ?? 1);
    room -= cost;
  }
  return grown;
}

/** The fullest answer that fits with at least one row, or else the smallest that has a row. */
function fullest(layout: Layout, format: AnswerFormat, budget: number): Answer {
  const grown = fill(layout.pages, format, budget - bytesOf(render(layout), format));
  // Counts gain digits as rows are added, so the estimate can be a few bytes short.
  for (;;) {
    const answer = render(layout);
    if (grown.length <= 1 || bytesOf(answer, format) <= budget) return answer;
    grown.pop()?.rows.pop();
  }
}

function briefly(part: Part): Part[] {
  if (isListing(part)) return [part];
  if (isNotice(part)) return part.state ? [{ state: part.state, note: 'see details' }] : [];
  return [part.brief ?? part];
}

/** Several parts of an answer can meet one trouble, such as records that cannot be read. */
function withoutRepeats(parts: readonly Part[]): readonly Part[] {
  const said = new Set<string>();
  return parts.filter((part) => !isNotice(part) || said.size < said.add(`${part.state} ${part.note}`).size);
}

export function fitReport(given: readonly Part[], paging: Paging, format: AnswerFormat): Answer {
  const report = withoutRepeats(given);
  let budget = clampedTokens(paging.maxTokens) * BYTES_PER_TOKEN;
  for (const part of report) if ('isBeyondBudget' in part && part.isBeyondBudget) budget += bytesOf(part, format);
  const fits = (answer: Answer): boolean => bytesOf(answer, format) <= budget;
  const pages = pagesOf(report, paging);
  const passed = pages.find(({ offset, total }) => offset > 0 && offset >= total);
  const parts = passed ? [...report, { note: `offset ${passed.offset} is past the last of ${passed.total}` }] : report;

  // Most answers are far below their budget, and need no reckoning of what their headings take.
  fill(pages, format, budget);
  const unreckoned = render({ parts, pages });
  if (fits(unreckoned) && pages.every((page) => !page.peek())) return unreckoned;

  const whole = fullest({ parts, pages: pagesOf(report, paging) }, format, budget);
  if (fits(whole)) return whole;
  const neededTokens = Math.ceil(bytesOf(whole, format) / BYTES_PER_TOKEN);
  const brief = { parts: parts.flatMap(briefly), neededTokens };
  const shortened = fullest({ ...brief, pages: pagesOf(report, paging) }, format, budget);
  if (fits(shortened)) return shortened;
  const countsOnly = render({ ...brief, pages: pagesOf(report, paging) });
  return fits(countsOnly) ? countsOnly : render({ parts: brief.parts.filter(isNotice), pages: [], neededTokens });
}
