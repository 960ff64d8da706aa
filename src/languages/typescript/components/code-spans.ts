/** Finds where code ends, and where it divides, before it can be parsed. */

// Only what stands before a slash tells a regular expression from a division.
const OPAQUE =
  /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\/.*|\/\*[^]*?\*\/|\/(?<=[{(,=:&|!?] ?\/)(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//;
const IN_CODE = new RegExp(`${OPAQUE.source}|[{}\`]|</[a-zA-Z]`, 'g');
const IN_TEMPLATE = /\\[^]|\$\{|`/g;
const NESTING = new RegExp(`${OPAQUE.source}|\`(?:\\\\[^]|[^\`\\\\])*\`|[()[\\]{}]`, 'g');
// No expression in markup is longer. It keeps a file of unclosed braces from taking quadratic time.
const MAX_CODE_LENGTH = 20_000;

/** The brace that closes the one before `start`, or -1 when an end tag or the end of the text comes first. */
export function closingBrace(text: string, start: number): number {
  const code = text.slice(start - 1, start + MAX_CODE_LENGTH);
  const open = ['{'];
  for (let at = 1; ;) {
    const pattern = open.at(-1) === '`' ? IN_TEMPLATE : IN_CODE;
    pattern.lastIndex = at;
    const token = pattern.exec(code)?.[0];
    if (token === undefined || token.startsWith('<')) return -1;
    at = pattern.lastIndex;
    if (token === '}' || (token === '`' && pattern === IN_TEMPLATE)) open.pop();
    else if (token === '{' || token === '${' || token === '`') open.push(token);
    if (open.length === 0) return start + at - 2;
  }
}

/** The code with `_` for all that is in strings, comments and brackets, so that a search sees only its top level. */
export function topLevelOf(code: string): string {
  let [shown, depth] = ['', 0];
  for (const { 0: token, index } of code.matchAll(NESTING)) {
    shown += depth > 0 ? '_'.repeat(index - shown.length) : code.slice(shown.length, index);
    if (')]}'.includes(token)) depth--;
    shown += depth === 0 && token.length === 1 ? token : '_'.repeat(token.length);
    if ('([{'.includes(token)) depth++;
  }
  return shown + code.slice(shown.length);
}
