/** Makes a rule ready for one grammar, or says in the user's terms what is wrong with it. */
import type { NapiConfig } from '@ast-grep/napi';
import { InputError } from '../../../workspace/input-error.js';
import { nearestName } from '../../../workspace/nearest-name.js';
import type { Grammar } from '../grammars.js';
import type { GrammarRule } from '../protocol.js';
import { isMapping, type Mapping, type Rule } from '../rules.js';
import { kindOf, parseText, sigilOf, vocabularyOf } from './parsing.js';
import { leavesOf, readPattern, readSelected, type Reading } from './patterns.js';
import { variablesIn } from './template.js';

const RELATIONS = ['inside', 'has', 'precedes', 'follows'];
const NESTING_KEYS = new Set([...RELATIONS, 'all', 'any', 'not', 'stopBy', 'nthChild', 'ofRule']);
const MAX_SUGGESTIONS = 5;

function mapValues(mapping: Mapping, change: (value: unknown, key: string) => unknown): Mapping {
  return Object.fromEntries(Object.entries(mapping).map(([key, value]) => [key, change(value, key)]));
}

class Compiler {
  readonly readings = new Map<unknown, Reading>();

  constructor(
    private readonly grammar: Grammar,
    private readonly strictness: string | undefined,
  ) {}

  /** The matcher with each pattern as it is read in this grammar. What is malformed is left for ast-grep to refuse. */
  resolve(matcher: unknown): unknown {
    if (Array.isArray(matcher)) return matcher.map((each) => this.resolve(each));
    if (!isMapping(matcher)) return matcher;
    return mapValues(matcher, (value, key) =>
      key === 'pattern' ? this.#pattern(value) : NESTING_KEYS.has(key) ? this.resolve(value) : value,
    );
  }

  /** Of a resolved matcher. */
  requiredWords(matcher: unknown): string[][] {
    if (!isMapping(matcher)) return [];
    const { pattern, regex, all, any } = matcher;
    const implied: unknown[] = [
      ...RELATIONS.map((key) => matcher[key]),
      ...(Array.isArray(all) ? (all as unknown[]) : []),
    ];
    const plain = typeof regex === 'string' ? /^\^?(\w+)\$?$/.exec(regex)?.[1] : undefined;
    const required = [...this.#wordsOf(pattern), ...(plain ? [plain] : [])].map((word) => [word]);
    if (Array.isArray(any) && any.length > 0) {
      const choices = any.map((each) => this.requiredWords(each)[0]);
      if (choices.every((words) => words !== undefined)) required.push(choices.flat());
    }
    required.push(...implied.flatMap((each) => this.requiredWords(each)));
    // A long word is likely to be a rare one.
    const shortest = (words: readonly string[]): number => Math.min(...words.map(({ length }) => length));
    return required.sort((a, b) => shortest(b) - shortest(a));
  }

  #pattern(written: unknown): unknown {
    const given = isMapping(written) ? written : { context: written };
    if (typeof given.context !== 'string')
      throw new InputError('bad_rule', 'A pattern must be text, or have a "context" that is; quote it.');
    const reading =
      typeof given.selector === 'string'
        ? readSelected(this.grammar, given.context, given.selector)
        : readPattern(this.grammar, given.context);
    const { context, selector } = reading;
    const strictness = given.strictness ?? this.strictness ?? 'smart';
    const pattern = { ...given, context, strictness, ...(selector !== undefined && { selector }) };
    this.readings.set(pattern, reading);
    return pattern;
  }

  #wordsOf(pattern: unknown): string[] {
    const reading = this.readings.get(pattern);
    if (!reading || reading.isDoubtful || !isMapping(pattern) || pattern.strictness === 'signature') return [];
    // A keyword is compared by kind, and PHP's may be written in any case.
    const needsKeywords = /^(?:smart|cst)$/.test(String(pattern.strictness)) && !/php|css|html/.test(this.grammar);
    return leavesOf(reading.node)
      .filter((leaf) =>
        leaf.isNamed() ? !kindOf(leaf).includes('comment') : needsKeywords && /^\w+$/.test(leaf.text()),
      )
      .map((leaf) => leaf.text())
      .filter((text) => text !== '' && !text.includes(sigilOf(this.grammar)));
  }
}

function similarTo(typed: string, names: readonly string[]): string[] {
  const words = typed
    .toLowerCase()
    .split(/[\W_]+/)
    .filter((word) => word.length > 2);
  // The first word says what it is; the last is often just `expression` or `statement`.
  const scoreOf = (name: string): number =>
    words.reduce((sum, word, at) => sum + (name.includes(word.slice(0, 4)) ? 1 / (at + 1) : 0), 0);
  const related = names
    .filter((name) => scoreOf(name) > 0)
    .sort((a, b) => scoreOf(b) - scoreOf(a) || a.length - b.length);
  return [...new Set([nearestName(typed, names) ?? [], related].flat())].slice(0, MAX_SUGGESTIONS);
}

function explained(grammar: Grammar, { message }: Error): InputError {
  const unknown = (noun: string, name: string, names: readonly string[]): InputError => {
    const similar = similarTo(name.slice(0, 80), names);
    const remedy =
      similar.length > 0 ? `did you mean ${similar.join(', ')}?` : 'ast_grep_dump shows those of a sample.';
    return new InputError('bad_rule', `There is no ${noun} "${name.slice(0, 80)}" in ${grammar}; ${remedy}`);
  };
  const kind = /Kind `(.*)` is invalid/.exec(message)?.[1];
  if (kind !== undefined) return unknown('node kind', kind, vocabularyOf(grammar).kinds);
  const field = /invalid field (.*)\./.exec(message)?.[1];
  if (field !== undefined) return unknown('field', field, vocabularyOf(grammar).fields);
  // Each line restates the one after it more vaguely.
  const cause = (message.split('|->').at(-1) ?? '')
    .replace(/\n\s*\^+\s*\n/, ': ')
    .replace(/\s+/g, ' ')
    .trim();
  const isOfPattern = message.includes('invalid pattern matcher');
  const said = `The ${isOfPattern ? 'pattern' : 'rule'} is not valid: ${cause.slice(0, 400).replace(/\.?$/, '.')}`;
  return new InputError(isOfPattern ? 'bad_pattern' : 'bad_rule', said);
}

/** ast-grep would write nothing for one that is mistyped, which deletes code. */
function checkVariables(template: string, readings: Iterable<Reading>, transform: Mapping | undefined): void {
  const captured = [...readings].flatMap(({ context }) => variablesIn(context)).filter((name) => name[0] !== '_');
  const known = [...new Set([...captured, ...Object.keys(transform ?? {})])];
  const unknown = variablesIn(template).find((name) => name[0] !== '_' && !known.includes(name));
  const offered = known.length > 0 ? `it has ${known.map((name) => `$${name}`).join(', ')}` : 'it captures nothing';
  if (unknown !== undefined)
    throw new InputError(
      'bad_rule',
      `The replacement uses $${unknown}, which the search does not capture; ${offered}.`,
    );
  if (/\$\$\$(?![A-Z])|\$_(?!\w)/.test(template))
    throw new InputError(
      'bad_rule',
      'The replacement uses a metavariable without a name; name it in both, as $$$ARGS.',
    );
}

export function compile(grammar: Grammar, source: Rule): GrammarRule {
  const compiler = new Compiler(grammar, source.strictness);
  const resolveEach = (matchers: Mapping = {}): Mapping => mapValues(matchers, (each) => compiler.resolve(each));
  try {
    const rule = compiler.resolve(source.rule);
    const utils = resolveEach(source.utils);
    const { transform, fix } = source;
    const config = { rule, utils, constraints: resolveEach(source.constraints), ...(transform && { transform }) };
    const expansions = [fix?.expandStart, fix?.expandEnd].map((each) => compiler.resolve(each) as Mapping | undefined);
    const root = parseText(grammar, '');
    root.find(config as NapiConfig);
    for (const precedes of expansions) if (precedes) root.find({ rule: { precedes }, utils } as NapiConfig);
    if (fix) checkVariables(fix.template, compiler.readings.values(), transform);
    return {
      id: source.id,
      message: source.message,
      fix: fix && {
        template: fix.template.replace(/\r\n?/g, '\n'),
        expandStart: expansions[0],
        expandEnd: expansions[1],
      },
      config,
      requiredWords: compiler.requiredWords(rule),
      doubtfulPatterns: [...compiler.readings.values()].filter((each) => each.isDoubtful).map((each) => each.context),
    };
  } catch (error) {
    throw error instanceof InputError ? error : explained(grammar, error as Error);
  }
}
