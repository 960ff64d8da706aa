/** The strings and comments of source text, and the extent of a call, found without parsing it. */
import { lexiconOf } from '../lexicons.js';

export interface Literal {
  readonly kind: 'string' | 'comment';
  /** Offsets, with the quotes or comment marks. */
  readonly start: number;
  readonly end: number;
}

// Only where a value can start is a slash the start of a pattern.
const PATTERN = String.raw`\/(?<=(?:[=(,:!&|?[;]|=>|\breturn)\s{0,40}\/)(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n[])+\/`;

const TEMPLATE = String.raw`\x60(?:\\[^]|[^\x60\\])*\x60`;
const DOCSTRING = String.raw`"{3}(?:\\[^]|[^\\])*?"{3}|'{3}(?:\\[^]|[^\\])*?'{3}`;

/** The first group is a comment. Python's string in three quotes is documentation far more often than a name. */
function tokensOf(family: string): string {
  const { comment, string, hasSignificantIndentation, hasTemplatesAndPatterns } = lexiconOf(family);
  if (hasSignificantIndentation) return `(${comment}|${DOCSTRING})|(?=["'])(?:${string})`;
  return `(${comment})|${string}${hasTemplatesAndPatterns ? `|${TEMPLATE}|${PATTERN}` : ''}`;
}

export function literalsIn(text: string, family: string): Literal[] {
  return Array.from(text.matchAll(new RegExp(tokensOf(family), 'g')), ({ 0: token, 1: comment, index }) => ({
    kind: comment === undefined ? 'string' : 'comment',
    start: index,
    end: index + token.length,
  }));
}

// A longer call holds a callback's body or a table, and its start says enough.
const MAX_CALL_LINES = 40;

/**
 * A call that goes on past its line, from its name to its closing bracket, on one line and without comments.
 * Undefined for a call that ends on the line.
 */
export function wholeCall(lines: readonly string[], line: number, column: number, family: string): string | undefined {
  const text = lines
    .slice(line - 1, line - 1 + MAX_CALL_LINES)
    .join('\n')
    .slice(column - 1);
  const isElement =
    lines[line - 1]?.slice(0, column - 1).search(/(?:^|[^\w$])<[\w$.]*$/) !== -1 && !/^[\w$]+\(/.test(text);
  const opening = isElement
    ? 0
    : /^[#\p{ID_Continue}$]+(?:\?\.|!)?(?:<[^()]*>|\[[^()\n]*\])?\s?(?=[({])/u.exec(text)?.[0].length;
  if (opening === undefined) return undefined;
  let [code, from, depth] = [text.slice(0, opening), opening, 0];
  const tokens = new RegExp(`${tokensOf(family)}|[()[\\]{}>]`, 'g');
  tokens.lastIndex = opening;
  let end = text.length;
  for (const { 0: token, 1: comment, index } of text.matchAll(tokens)) {
    if (comment !== undefined && !/^["']/.test(token)) {
      code += text.slice(from, index);
      from = index + token.length;
    } else if (token.length === 1) {
      depth += '([{'.includes(token) ? 1 : token === '>' ? 0 : -1;
      if (depth > 0 || isElement !== (token === '>')) continue;
      end = index + 1;
      break;
    }
  }
  if (!text.slice(0, end).includes('\n')) return undefined;
  return (code + text.slice(from, end)).replace(/(?<=[([])\s*\n\s*|,?\s*\n\s*(?=[)\]])/g, '').replace(/\s*\n\s*/g, ' ');
}
