/** Writes out a report with no budget: as a tool's answer, or as Markdown. */
import { Page } from '../../toolkit/page.js';
import { render } from '../../toolkit/render.js';
import { isListing, isNotice, type Part } from '../../toolkit/report.js';
import type { Answer } from '../../toolkit/tool.js';

export function wholeAnswer(parts: readonly Part[]): Answer {
  const pages = parts.filter(isListing).map((listing) => new Page(listing, 0, Infinity, true, false));
  for (const page of pages) for (let row = page.peek(); row; row = page.peek()) page.rows.push(row);
  return render({ parts, pages });
}

/** No text can end the block, so nothing in it becomes markup, a link or a mention. */
function codeBlock(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${text}\n${fence}`;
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
      if (text !== '') blocks.push(codeBlock(text));
      continue;
    }
    for (const section of part.sections) {
      if (section.heading !== '') blocks.push(heading(3, section.heading));
      if (section.count > 0)
        blocks.push(codeBlock(wholeAnswer([{ ...part, sections: [{ ...section, heading: '' }] }]).text));
    }
  }
  const notices = parts.filter(isNotice);
  if (notices.length > 0) blocks.push(heading(3, 'Notes'), codeBlock(wholeAnswer(notices).text));
  return blocks.join('\n\n');
}
