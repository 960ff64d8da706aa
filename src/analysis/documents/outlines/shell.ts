/** The functions of a shell script, and the variables that it sets outside them. */
import { blank } from '../../../languages/common/conflicts.js';
import type { DocumentFacts } from '../format.js';
import { bracketEnds, lineEndAt, outlineFrom, unclosedAt, type NamedSpan } from './spans.js';

const HERE_DOCUMENT =
  /<<(?<!<<<|\(\([^)\n]{0,200})-?[ \t]*\\?(["']?)([A-Za-z_][\w-]*)\1[^]*?(?:\n[ \t]*\2[ \t]*$|(?![^]))/;
const QUOTED = /\$'(?:\\[^]|[^'\\])*'|'[^']*'|"(?:\\[^]|\$\([^()\n]*\)|[^"\\])*"/;
const NOT_CODE = new RegExp(String.raw`${HERE_DOCUMENT.source}|\\[^]|(?<![^\s;(])#.*|${QUOTED.source}`, 'gm');
const NAME = String.raw`[\p{L}_][\p{L}\p{N}_:.+@-]*`;
const FUNCTION = new RegExp(
  String.raw`^[ \t]*(?:function[ \t]+(${NAME})(?:[ \t]*\([ \t]*\))?|(${NAME})[ \t]*\([ \t]*\))\s*[{(]`,
  'gmu',
);
const VARIABLE = /^(?:(?:export|readonly|declare|typeset)[ \t]+(?:-\w+[ \t]+)*)?([A-Z_][A-Z\d_]*)=/gm;

export function readShell(text: string): DocumentFacts {
  const code = text.replace(NOT_CODE, blank);
  const [braces, parentheses] = [bracketEnds(code, '{}'), bracketEnds(code, '()')];
  const heads = [...code.matchAll(FUNCTION)];
  let unclosed: number | undefined;
  const spans = heads.map(({ 0: head, 1: keyworded, 2: plain, index: start }, at): NamedSpan => {
    const end = (head.endsWith('{') ? braces : parentheses).get(start + head.length - 1);
    if (end === undefined) unclosed ??= start;
    return { kind: 'function', name: keyworded ?? plain ?? '', start, end: end ?? heads[at + 1]?.index ?? text.length };
  });
  const functions = [...spans];
  const seen = new Set<string>();
  for (const { 0: head, 1: name = '', index: start } of code.matchAll(VARIABLE)) {
    if (seen.has(name) || functions.some((each) => each.start < start && start < each.end)) continue;
    seen.add(name);
    spans.push({ kind: 'variable', name, start, end: parentheses.get(start + head.length) ?? lineEndAt(text, start) });
  }
  return outlineFrom(text, spans, unclosedAt(text, unclosed));
}
