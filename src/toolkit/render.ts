/** Writes out a report whose rows have been chosen, as text and as data. */
import { textOfRow, type Page } from './page.js';
import { isListing, isNotice, type Data, type Part, type State } from './report.js';
import type { Answer } from './tool.js';

export interface Layout {
  readonly parts: readonly Part[];
  readonly pages: readonly Page[];
  /** Set when details or the first row had to go: the budget that would have held them. */
  readonly neededTokens?: number;
}

interface Continuation {
  readonly list: string;
  readonly total: number;
  readonly omitted: number;
  /** The arguments to change in the call. */
  readonly continue_with: Readonly<Record<string, string | number>>;
}

function continuationOf({ listing, total, end, needsName }: Page): Continuation {
  const changes = { ...(needsName && { section: listing.name }), offset: end };
  return { list: listing.name, total, omitted: total - end, continue_with: changes };
}

function textOfPage(page: Page | undefined): string {
  if (!page) return '';
  let text = '';
  for (const section of page.listing.sections) {
    if (section.count === 0 && section.heading === '') continue;
    const rows = page.rows.filter((row) => row.section === section);
    const shown = page.isAsked && rows.length < section.count ? `, ${rows.length} shown` : '';
    if (section.heading !== '') text += `\n${section.heading}${shown}`;
    text += rows.map((row, position) => textOfRow(row, rows[position - 1])).join('');
  }
  if (!page.isCut) return text;
  const { total, omitted, continue_with } = continuationOf(page);
  const changes = Object.entries(continue_with).map(([name, value]) => `${name}=${value}`);
  return `${text}\ntruncated: ${omitted} of ${total} omitted (${changes.join(' ')} for more)`;
}

function dataOfPage(page: Page, lists: Map<string, unknown[]>, totals: Record<string, number>): void {
  for (const { key, count } of page.listing.sections) {
    totals[key] = (totals[key] ?? 0) + count;
    if (page.isAsked && !lists.has(key)) lists.set(key, []);
  }
  for (const row of page.rows) lists.get(row.section.key)?.push(row.data);
}

function textOf({ parts, pages, neededTokens }: Layout): string {
  let text = '';
  for (const part of parts) {
    if (isListing(part)) text += textOfPage(pages.find(({ listing }) => listing === part));
    else if (isNotice(part)) text += `\n${part.state ?? 'note'}: ${part.note}`;
    else if (part.text !== '') text += `\n${part.text}`;
  }
  if (neededTokens !== undefined) text += `\ntruncated: details omitted (max_tokens=${neededTokens} for them)`;
  return text.slice(1);
}

function dataOf({ parts, pages, neededTokens }: Layout): Data {
  const facts: Data = {};
  const lists = new Map<string, unknown[]>();
  const totals: Record<string, number> = {};
  const notes: string[] = [];
  const states = new Set<State>();
  for (const part of parts) {
    if (isListing(part)) {
      for (const page of pages.filter(({ listing }) => listing === part)) dataOfPage(page, lists, totals);
    } else if (isNotice(part)) {
      notes.push(part.note);
      if (part.state) states.add(part.state);
    } else Object.assign(facts, part.data);
  }
  const more = pages.filter((page) => page.isCut).map(continuationOf);
  if (more.length > 0 || neededTokens !== undefined) states.add('truncated');
  return {
    ...facts,
    ...Object.fromEntries(lists),
    ...(pages.length > 0 && { totals }),
    ...(more.length > 0 && { more }),
    ...(neededTokens !== undefined && { needs_max_tokens: neededTokens }),
    ...(notes.length > 0 && { notes }),
    states: [...states].sort(),
  };
}

/** Most callers want only the text, so the data is made when it is first read. The pages must not change until then. */
export function render(layout: Layout): Answer {
  let data: Data | undefined;
  return {
    text: textOf(layout),
    get data() {
      return (data ??= dataOf(layout));
    },
  };
}
