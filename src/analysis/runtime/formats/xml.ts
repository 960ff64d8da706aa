/**
 * The elements and attributes of an XML document, without its text.
 *
 * fast-xml-parser checks that it is well-formed. Its parser is left out of the bundle: that brings an entity decoder
 * which has no licence text to ship. Invariant: no entity that a document declares is expanded.
 */
import { XMLValidator } from 'fast-xml-parser';
import { MalformedReport } from './malformed.js';

export interface XmlElement {
  /** Without a namespace prefix. */
  readonly tag: string;
  readonly attributes: ReadonlyMap<string, string>;
  readonly children: XmlElement[];
}

// Readers recurse, and no real report nests a tenth as deep.
const MAX_DEPTH = 200;
const MAX_CODE_POINT = 0x10ffff;
const PREDEFINED: Readonly<Record<string, string>> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };
const CAUSES: Readonly<Record<string, string>> = { InvalidTag: 'a misplaced tag', InvalidAttr: 'a bad attribute' };
// Each of these may hold what looks like a tag. One that is never closed takes the rest, so no text is scanned twice.
const SKIPPED = String.raw`<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<\?[^]*?(?:\?>|$)|<!DOCTYPE[^[>]*(?:\[[^]*?(?:\]\s*>|$))?`;
const TAG_START = String.raw`<(/?)(?:[\w.-]+:)?([^\s/<>!]+)`;
const MARKUP = new RegExp(String.raw`${SKIPPED}|${TAG_START}((?:[^>"']|"[^"]*"|'[^']*')*)>`, 'g');
const ATTRIBUTE = /\s([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;

function unescaped(text: string): string {
  return text.replace(/&(?:(lt|gt|amp|quot|apos)|#(\d+|x[\da-fA-F]+));/g, (whole, name?: string, number?: string) => {
    if (name !== undefined) return PREDEFINED[name] ?? whole;
    const codePoint = Number(`0${number}`);
    return codePoint <= MAX_CODE_POINT ? String.fromCodePoint(codePoint) : whole;
  });
}

/** It checks nothing, so it also tells what a damaged document was meant to be. */
export function rootTagOf(text: string): string | undefined {
  if (!text.startsWith('<')) return undefined;
  for (const [, , tag] of text.matchAll(new RegExp(`${SKIPPED}|${TAG_START}`, 'g'))) if (tag) return tag;
  return undefined;
}

function checkForm(text: string): void {
  const verdict = XMLValidator.validate(text);
  if (verdict === true) return;
  const { code, line } = verdict.err;
  const root = rootTagOf(text);
  const isCutShort = root !== undefined && !text.slice(text.lastIndexOf('</')).endsWith(`${root}>`);
  const cause = isCutShort
    ? 'it does not end by closing its root, so it may have been cut short'
    : `line ${line} has ${CAUSES[code] ?? 'stray text'}`;
  throw new MalformedReport(`is not well-formed XML: ${cause}`);
}

/** The elements at the top. `text` has no white space around it. */
export function readXml(text: string): XmlElement[] {
  checkForm(text);
  const top: XmlElement[] = [];
  const open = [top];
  for (const [, slash, tag, rest = ''] of text.matchAll(MARKUP)) {
    if (tag === undefined) continue;
    if (slash === '/') {
      open.pop();
      continue;
    }
    const attributes = new Map<string, string>();
    for (const [, name = '', double, single = ''] of rest.matchAll(ATTRIBUTE))
      attributes.set(name, unescaped(double ?? single));
    const children: XmlElement[] = [];
    open.at(-1)?.push({ tag, attributes, children });
    if (!rest.endsWith('/') && open.push(children) > MAX_DEPTH)
      throw new MalformedReport(`nests its elements more than ${MAX_DEPTH} deep`);
  }
  return top;
}
