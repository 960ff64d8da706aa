/** A file's lines without comments and layout, so that two versions of a declaration are equal when their code is. */
import { lexiconOf } from '../lexicons.js';

// The slashes of a URL in JSX text open no comment.
const OTHER = String.raw`https?:\/\/|[\w$\u0080-\uffff]+|\n|\S`;
const LINE_CONTINUATION = String.raw`\\(?=\n)`;

const TEMPLATE_PART = /.(?:[^`\\$]|\\[^]|\$(?!\{))*(?:`|\$\{)/y;
const PATTERN = /\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//y;
const BEFORE_PATTERN = /^(?:[(,=:[!&|?{;>+*%~^-]|return|typeof|case|)$/;
const DOCSTRING = /[rRuU]?(?:"""|''')/y;
const LINE_END = /[ \t]*(?:#.*)?$/my;

function matchAt(pattern: RegExp, text: string, index: number): string | undefined {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0];
}

/** The depth of a block among those that are open, which is the same however wide the indentation is. */
function levelOf(widths: number[], width: number): number {
  while ((widths.at(-1) ?? -1) > width) widths.pop();
  if (widths.at(-1) !== width) widths.push(width);
  return widths.length;
}

/** One string a line. Joined, they do not depend on where the lines were broken. */
export function codeLinesOf(lines: readonly string[], family: string): string[] {
  const { comment, string, directive, hasSignificantIndentation, hasTemplatesAndPatterns } = lexiconOf(family);
  const token = new RegExp(`(${comment}|${LINE_CONTINUATION})|${string}|${OTHER}`, 'g');
  const text = lines.join('\n');
  const code = lines.map(() => '');
  const brackets: string[] = [];
  const widths: number[] = [];
  let [line, lineStart, previous] = [0, 0, ''];
  let startsStatement = true;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    let [word] = match;
    if (word === '\n') {
      // A line break after `return` ends the statement.
      if (previous === 'return') code[line] += `${(previous = ';')} `;
      startsStatement = brackets.length === 0 && text[match.index - 1] !== '\\';
      line++;
      lineStart = token.lastIndex;
      continue;
    }
    let isCode = match[1] === undefined || directive?.test(word) === true;
    if (hasTemplatesAndPatterns && isCode) {
      if (word === '`' || (word === '}' && brackets.at(-1) === '${')) {
        if (word === '}') brackets.pop();
        word = matchAt(TEMPLATE_PART, text, match.index) ?? '`';
        if (word.endsWith('${')) brackets.push('${');
      } else if (word === '/' && BEFORE_PATTERN.test(previous)) word = matchAt(PATTERN, text, match.index) ?? word;
      token.lastIndex = match.index + word.length;
    }
    if (hasSignificantIndentation && isCode && startsStatement) {
      const level = levelOf(widths, match.index - lineStart);
      isCode = !matchAt(DOCSTRING, text, match.index) || matchAt(LINE_END, text, token.lastIndex) === undefined;
      if (isCode) code[line] += `\n${level} `;
      startsStatement = false;
    }
    if (word === '(' || word === '[' || word === '{') brackets.push(word);
    else if (word === ')' || word === ']' || word === '}') brackets.pop();
    if (isCode) {
      code[line] += `${word} `;
      previous = word;
    }
    for (let at = word.indexOf('\n'); at >= 0; at = word.indexOf('\n', at + 1)) line++;
  }
  return code;
}
