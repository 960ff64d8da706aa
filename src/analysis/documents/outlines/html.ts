/** The headings, templates and elements with ids of a page, and the blocks and macros of Jinja and its kin. */
import { parseMarkup, type Element } from '../../../languages/typescript/components/markup.js';
import type { DocumentFacts } from '../format.js';
import { outlineFrom, type NamedSpan } from './spans.js';

const BLOCK_TAG = /\{%-?\s*(end)?(block|macro)\b\s*([\w-]*)/g;
const ENTITIES: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ', '#39': "'" };
const MAX_HEADING_SOURCE = 2000;

function levelOf({ name }: Element): number | undefined {
  return /^h[1-6]$/i.test(name) ? Number(name[1]) : undefined;
}

function addElements(text: string, siblings: readonly Element[], limit: number, spans: NamedSpan[]): void {
  let sections: { readonly level: number; readonly span: NamedSpan }[] = [];
  for (const element of siblings) {
    const { start, end, content, attributes, children } = element;
    const [tag, level] = [element.name.toLowerCase(), levelOf(element)];
    const [id, type] = ['id', 'type'].map((wanted) => {
      const value = attributes.find(({ name }) => name.toLowerCase() === wanted)?.value;
      return value && text.slice(value.start, value.end).trim();
    });
    if (level !== undefined) {
      const name = text
        .slice(content.start, Math.min(content.end, content.start + MAX_HEADING_SOURCE))
        .replace(/<[^<>]*>/g, '')
        .replace(
          /&(#?\w+);/g,
          (written, entity: string) => (Object.hasOwn(ENTITIES, entity) && ENTITIES[entity]) || written,
        );
      for (const each of sections) if (each.level >= level) each.span.end = start;
      const span = { kind: tag, name: name.trim() || tag, start, end: limit };
      sections = [...sections.filter((each) => each.level < level), { level, span }];
      spans.push(span);
    }
    const isTemplate = tag === 'template' || (tag === 'script' && /template|html/.test(type ?? ''));
    if (isTemplate) spans.push({ kind: 'template', name: id ? `#${id}` : 'template', start, end });
    else if (id) spans.push({ kind: level === undefined ? tag : 'anchor', name: `#${id}`, start, end });
    // An icon's ids name its gradients and masks.
    if (tag !== 'svg') addElements(text, children, content.end, spans);
  }
}

export function readHtml(text: string): DocumentFacts {
  const spans: NamedSpan[] = [];
  const open: NamedSpan[] = [];
  for (const { 0: tag, 1: isEnd, 2: kind = '', 3: name = '', index: start } of text.matchAll(BLOCK_TAG)) {
    const span = isEnd ? open.pop() : { kind, name, start, end: text.length };
    if (span && isEnd) span.end = start + tag.length;
    else if (span && open.push(span)) spans.push(span);
  }
  addElements(text, parseMarkup(text).roots, text.length, spans);
  return outlineFrom(text, spans);
}
