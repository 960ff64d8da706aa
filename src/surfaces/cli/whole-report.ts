/** Writes out a report with no budget: as a tool's answer, or as Markdown. */
import { Page } from '../../toolkit/page.js';
import { render } from '../../toolkit/render.js';
import { isListing, isNotice, type Part } from '../../toolkit/report.js';
import type { Answer } from '../../toolkit/tool.js';
import { fenced } from '../../toolkit/wording.js';

export function wholeAnswer(parts: readonly Part[]): Answer {
  const pages = parts.filter(isListing).map((listing) => new Page(listing, 0, Infinity, true, false));
  for (const page of pages) for (let row = page.peek(); row; row = page.peek()) page.rows.push(row);
  return render({ parts, pages });
}

function heading(level: number, text: string): string {
  const plain = text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>&#|~@!]/g, '\\$&');
  return `${'#'.repeat(level)} ${plain.charAt(0).toUpperCase()}${plain.slice(1)}`;
}

export function markdownOf(title: string, parts: readonly Part[]): string {
  const blocks = [heading(2, title)];
  for (const part of parts.filter((each) => !isNotice(each))) {
    if (!isListing(part)) {
      const { text } = wholeAnswer([part]);
      if (text !== '') blocks.push(fenced(text));
      continue;
    }
    for (const section of part.sections) {
      if (section.heading !== '') blocks.push(heading(3, section.heading));
      if (section.count > 0)
        blocks.push(fenced(wholeAnswer([{ ...part, sections: [{ ...section, heading: '' }] }]).text));
    }
  }
  const notices = parts.filter(isNotice);
  if (notices.length > 0) blocks.push(heading(3, 'Notes'), fenced(wholeAnswer(notices).text));
  return blocks.join('\n\n');
}
