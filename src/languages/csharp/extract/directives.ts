/**
 * Blanks preprocessor lines, which can stand in the middle of any construct. Every branch of an `#if` is read where
 * they can follow one another, and otherwise the one that a debug build for a current .NET compiles. Offsets are kept.
 */
import { blank } from '../../common/conflicts.js';

/** A comment is the first group. */
export const COMMENT_OR_STRING =
  /(\/\*[\s\S]*?\*\/|\/\/.*)|"""[\s\S]*?"""|@\$?"(?:""|[^"])*"|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]*|[^'\\\n])'/g;
const DIRECTIVE = new RegExp(`^[ \\t]*#[ \\t]*(?<word>\\w*)(?<rest>.*)|${COMMENT_OR_STRING.source}`, 'gm');

// The SDK's own symbols, and Unity's.
const DEFINED =
  /^(?:true|DEBUG|TRACE|NET|NETCOREAPP|NET_4_6|NET_STANDARD\w*|(?!NET\d\d+_|NETSTANDARD)\w+_OR_(?:GREATER|NEWER|LATER))$/;

export interface Range {
  readonly start: number;
  readonly end: number;
}

export interface Preprocessed {
  readonly text: string;
  /** The branches that such a build leaves out, whether or not they are in the text. */
  readonly inactive: readonly Range[];
}

interface Branch {
  readonly start: number;
  readonly condition: string;
  text: string;
}

function holds(condition: string): boolean {
  let rest = condition.replace(/\s+/g, '').replace(/\w+/g, (name) => (DEFINED.test(name) ? '1' : '0'));
  const steps: [RegExp, (a: string, operator: string, b: string) => boolean][] = [
    [/\((\d)()()\)/, (a) => a === '1'],
    [/!(\d)()()/, (a) => a === '0'],
    [/(\d)([=!]=)(\d)/, (a, operator, b) => (a === b) === (operator === '==')],
    [/(\d)(&&)(\d)/, (a, _, b) => a === '1' && b === '1'],
    [/(?<![&=])(\d)(\|\|)(\d)(?![&=!])/, (a, _, b) => a === '1' || b === '1'],
  ];
  for (;;) {
    const step = steps.find(([pattern]) => pattern.test(rest));
    if (!step) return rest === '1';
    rest = rest.replace(step[0], (_, a: string, operator: string, b: string) => (step[1](a, operator, b) ? '1' : '0'));
  }
}

/** Whether a branch is a run of whole statements, members, list items or attributes. */
function standsAlone(branch: string): boolean {
  const code = branch.replace(COMMENT_OR_STRING, (_, comment: string | undefined) => (comment ? '' : '0')).trim();
  let depth = 0;
  for (const [bracket] of code.matchAll(/[(){}]/g)) if ((depth += '({'.includes(bracket) ? 1 : -1) < 0) return false;
  return depth === 0 && /(?:^|[;},\]])$/.test(code) && !/^(?:[.:?{]|=>|else\b)/.test(code);
}

function joined(branches: readonly Branch[], active: Branch | undefined, takesOne: boolean): string {
  const possible = branches.filter(({ condition }) => condition !== 'false');
  const takesAll = !takesOne && (possible.length === 1 || possible.every(({ text }) => standsAlone(text)));
  const kept = takesAll ? possible : [active ?? possible[0]];
  return branches.map((branch) => (kept.includes(branch) ? branch.text : blank(branch.text))).join('');
}

/** `takesOne` reads one branch of each region, for a file that does not parse with more. */
export function withoutDirectives(text: string, takesOne: boolean): Preprocessed {
  const inactive: Range[] = [];
  if (!/^[ \t]*#/m.test(text)) return { text, inactive };
  const whole: Branch = { start: 0, condition: 'true', text: '' };
  const regions: Branch[][] = [];
  const append = (part: string): void => void ((regions.at(-1)?.at(-1) ?? whole).text += part);
  const close = (): void => {
    const branches = regions.pop() ?? [];
    const active = branches.find(({ condition }) => holds(condition));
    for (const each of branches)
      if (each !== active) inactive.push({ start: each.start, end: each.start + each.text.length });
    append(joined(branches, active, takesOne));
  };
  let copied = 0;
  for (const { 0: line, index, groups } of text.matchAll(DIRECTIVE)) {
    const { word, rest = '' } = groups ?? {};
    if (word === undefined) continue;
    append(text.slice(copied, index) + blank(line));
    copied = index + line.length;
    const branch = { start: copied, condition: word === 'else' ? 'true' : rest.replace(/\/\/.*/, '').trim(), text: '' };
    if (word === 'if') regions.push([branch]);
    else if (word === 'elif' || word === 'else') regions.at(-1)?.push(branch);
    else if (word === 'endif') close();
  }
  append(text.slice(copied));
  while (regions.length > 0) close();
  return { text: whole.text, inactive };
}
