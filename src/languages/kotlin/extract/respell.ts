/**
 * The grammar rejects or misreads a good deal of valid Kotlin. It takes annotated declarations for expressions,
 * `f<T>(x)` for comparisons and the body after `by delegate` for a lambda, and it knows few soft keywords as names.
 * So it is given another spelling of the same length, and names are read from the real text.
 */
import { blank } from '../../common/conflicts.js';

export interface Annotation {
  readonly start: number;
  readonly end: number;
  /** The text, with the insides of its strings blanked. */
  readonly code: string;
}

export interface Respelled {
  readonly text: string;
  /** In source order. The parser sees none of them. */
  readonly annotations: readonly Annotation[];
}

const OPAQUE_START = /\/\/.*|\/\*|"""|"|'(?:\\.[^'\n]*|[^'\\\n])'|`[^`\n]+`/g;
const IN_COMMENT = /\/\*|\*\//g;
const IN_STRING = /\\.|\$\{|["\n]/g;
const IN_RAW_STRING = /\$\{|"{3,}/g;
const IN_TEMPLATE = /[{}]|"""|"|'(?:\\.[^'\n]*|[^'\\\n])'/g;

/** Where the comment or string that `opener` began ends. Both nest, strings through their templates. */
function endOfOpaque(text: string, opener: string, from: number): number {
  const open = [opener];
  let at = from;
  for (let top = open.at(-1); top !== undefined; top = open.at(-1)) {
    const pattern = top === '/*' ? IN_COMMENT : top === '"' ? IN_STRING : top === '"""' ? IN_RAW_STRING : IN_TEMPLATE;
    pattern.lastIndex = at;
    const token = pattern.exec(text)?.[0];
    if (token === undefined) return text.length;
    at = pattern.lastIndex;
    if (/^['\\]/.test(token)) continue;
    if (token === '/*' || token.endsWith('{') || (top.endsWith('{') && token !== '}')) open.push(token);
    else open.pop();
  }
  return at;
}

/** Comments become white space, and literals and quoted names become digits. */
function codeOf(text: string): string {
  let [code, copied] = ['', 0];
  OPAQUE_START.lastIndex = 0;
  for (let match = OPAQUE_START.exec(text); match; match = OPAQUE_START.exec(text)) {
    const [token, after] = [match[0], OPAQUE_START.lastIndex];
    const end = token === '/*' || token.startsWith('"') ? endOfOpaque(text, token, after) : after;
    code += text.slice(copied, match.index) + (token.startsWith('/') ? ' ' : '0').repeat(end - match.index);
    copied = OPAQUE_START.lastIndex = end;
  }
  return code + text.slice(copied);
}

const BRACKETED = String.raw`\((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*\)`;
const ANNOTATION = new RegExp(
  String.raw`(?<![\p{L}\p{N}_>])@(?:\w+ ?: ?)?(?:\[[^\]]*\]|[\p{L}\p{N}_.]+(?:<[\w.<>, ?*]*>)?(?:${BRACKETED})?)`,
  'gu',
);

const ALSO_NAMES = 'actual|annotation|const|data|enum|expect|external|final|inline|inner|open|operator|sealed|value';
const MODIFIERS = 'abstract|infix|internal|lateinit|override|private|protected|public|tailrec';
const DECLARES = `(?:${ALSO_NAMES}|${MODIFIERS}|suspend|vararg|class|interface|fun|val|var|object|typealias|constructor|companion|get|set)\\b`;

function asName(keyword: string): string {
  return `_${keyword.slice(1)}`;
}

/** Each pattern sees the code alone. Its first group, or else its whole match, is replaced. */
const RESPELLINGS: readonly (readonly [RegExp, (written: string) => string])[] = [
  [new RegExp(String.raw`\b(?:${ALSO_NAMES})\b(?![ \t]+${DECLARES})`, 'dg'), asName],
  [
    new RegExp(String.raw`\b(?:${MODIFIERS})\b(?!\s+${DECLARES})|\bsuspend\b(?!\s+[\w(]|${BRACKETED}\s*->)`, 'dg'),
    asName,
  ],
  // Only an accessor has this shape, or stands alone after a modifier.
  [
    /\b(?:get\b(?!\s*\(\s*\)\s*(?:[:{]|=(?!=)))|set\b(?!\s*\(\s*\w+\s*(?::[^=\n]*)?\)\s*(?:[:{]|=(?!=))))(?<!(?:^|;|private|protected|internal|public)[ \t]*[gs]et(?=[ \t]*(?:$|[;}])))/dgm,
    asName,
  ],
  // The last member of a class needs a line break after it.
  [/(?<=\S) (?=\})/dg, () => '\n'],
  // No comparison has a star for an operand.
  [
    /[<,] ?((?:\w+\.)*[A-Z]\w*)>(?= ?[({])(?<!\b(?:class|interface|fun)\b\s*\w*\s*<[^(){}=]{0,200})/dg,
    (name) => '*'.padEnd(name.length),
  ],
  // A delegate that the body follows is passed off as the argument of a constructor.
  [
    new RegExp(
      String.raw`\bby\s(?<=(?:\)|\b(?:class|object)\b[^\n(]{0,200})\s*:(?:(?!\bva[lr]\b)[^{}:]){0,400})\s*[\w.]+(?:<[\w.<>, ?*]*>)?(?:(?:${BRACKETED}|\[[^\]]*\])[\w.]*)*\s(?=\s*\{)`,
      'dg',
    ),
    (clause) => `( ${clause.slice(2, -1)})`,
  ],
  // A loop cannot be a branch, so it follows the bare condition.
  [new RegExp(String.raw`\bif ?${BRACKETED}\s(?=\s*(?:for|while) ?\()`, 'dg'), (head) => `  ${head.slice(2, -1)};`],
  [/\belse(?=\s+(?:for|while) ?\()/dg, () => ';   '],
  // A guard passes for one more condition.
  [/^[ \t]*!?is [\w.<>*?, ]+ (if) (?=.*->)/dgm, () => ', '],
  [/^[ \t]*(else if) (?=[^{\n]*->)/dgm, blank],
  [new RegExp(String.raw`^[ \t]*(context${BRACKETED})(?=\s+${DECLARES})`, 'dgm'), blank],
  [/,(?=\s*[>\])])|\$+(?=0)/dg, blank],
  [/\[\]/dg, () => '0 '],
];

export function respell(source: string): Respelled {
  const annotations: Annotation[] = [];
  const edits: [start: number, text: string][] = [];
  const code = codeOf(source).replace(ANNOTATION, (annotation: string, start: number) => {
    annotations.push({ start, end: start + annotation.length, code: annotation });
    edits.push([start, ' '.repeat(annotation.length)]);
    return ' '.repeat(annotation.length);
  });
  for (const [pattern, replace] of RESPELLINGS) {
    for (const { indices } of code.matchAll(pattern)) {
      const [start = 0, end = 0] = indices?.[1] ?? indices?.[0] ?? [];
      edits.push([start, replace(source.slice(start, end))]);
    }
  }
  let text = '';
  for (const [start, replacement] of edits.sort(([a], [b]) => a - b))
    if (start >= text.length) text += source.slice(text.length, start) + replacement;
  return { text: text + source.slice(text.length), annotations };
}
