/** Outlines that one pattern gives: each entry starts a line, and runs to the next or as far as it is indented. */
import type { DocumentFacts, DocumentReader } from '../format.js';
import { readShell } from './shell.js';
import { outlineFrom, type NamedSpan } from './spans.js';

/** The pattern has a group `name`, and `kind` where that varies. */
function spansOf(text: string, pattern: RegExp, kind: string): NamedSpan[] {
  return Array.from(text.matchAll(pattern), ({ groups, index: start }) => ({
    kind: groups?.['kind'] ?? kind,
    name: groups?.['alias'] ?? groups?.['name'] ?? '',
    start,
    end: text.length,
  }));
}

function sections(pattern: RegExp, kind: string): DocumentReader {
  return (text) => {
    const spans = spansOf(text, pattern, kind);
    for (const [at, span] of spans.entries()) span.end = spans[at + 1]?.start ?? span.end;
    return outlineFrom(text, spans);
  };
}

/** Before the next line that is indented no further, or after it when it closes the block. */
function blockEnd(text: string, start: number): number {
  const lines = /^([ \t]*)(\S.*)/gm;
  lines.lastIndex = start;
  const indent = lines.exec(text)?.[1]?.length ?? 0;
  for (let line = lines.exec(text); line; line = lines.exec(text)) {
    const [, space = '', content = ''] = line;
    if (space.length > indent || (space.length === indent && /^[{)]/.test(content))) continue;
    return space.length === indent && /^(?:[}\]]|end\b)/.test(content) ? lines.lastIndex : line.index;
  }
  return text.length;
}

function blocks(pattern: RegExp, kind: string): DocumentReader {
  return (text) => {
    const spans = spansOf(text, pattern, kind);
    for (const span of spans) {
      span.end = blockEnd(text, span.start);
    }
    return outlineFrom(text, spans);
  };
}

const MODIFIERS =
  'abstract|case|data|export|extend|final|implicit|local|open|override|private|protected|pub|public|sealed|static';
const KEYWORDS =
  'class|def|defmacro|defmodule|defp|enum|extension|fn|func|function|input|interface|message|mixin|model|module|object|protocol|rpc|scalar|service|struct|sub|trait|type|union';

export const READERS = {
  dockerfile: sections(/^FROM[ \t]+(?:--\S+[ \t]+)*(?<name>[^\s@]+)\S*(?:[ \t]+AS[ \t]+(?<alias>\S+))?/gim, 'stage'),
  makefile: blocks(/^(?!\.[A-Z]+\b)(?<name>[\w%.$(][^\s:=#]*)(?:[ \t][^:=#\n]*)?::?(?![:=])/gm, 'target'),
  settings: sections(/^\[\[?(?<name>[^\]\n]+)\]\]?[ \t]*(?:[#;].*)?$/gm, 'section'),
  headings: sections(/^(?<name>[^\s=~^-].{0,159})\n([=~^-])\2{2,}[ \t]*$|^={1,6} (?<alias>.+)/gm, 'section'),
  terraform: blocks(
    /^(?<kind>resource|data|module|variable|output|provider)[ \t]+"(?:(?<name>[^"\n]+)"(?:[ \t]+"(?<alias>[^"\n]+)")?)/gm,
    '',
  ),
  source: blocks(
    new RegExp(
      String.raw`^[ \t]*(?:(?:${MODIFIERS})[ \t]+)*(?<kind>${KEYWORDS})[ \t]+(?<name>[\p{L}_][\p{L}\p{N}_.:-]*[\p{L}\p{N}_]|\p{L})`,
      'gmu',
    ),
    '',
  ),
} satisfies Record<string, DocumentReader>;

/** A file without an extension may be a script. */
export function readPlain(text: string): DocumentFacts {
  return /^#!.*\b(?:ba|da|k|z|a)?sh\b/.test(text) ? { ...readShell(text), dialect: 'shell' } : outlineFrom(text, []);
}
