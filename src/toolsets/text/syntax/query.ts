/** From a call's arguments to compiled rules. */
import { GRAMMARS, grammarsNamed, TRAITS, type Grammar } from '../../../search/syntax/grammars.js';
import { RuleSet } from '../../../search/syntax/rule-set.js';
import { parseRules, type Mapping, type Rule } from '../../../search/syntax/rules.js';
import type { Notice } from '../../../toolkit/report.js';
import { InputError } from '../../../workspace/input-error.js';
import type { Query } from './arguments.js';

function narrowed(matcher: Mapping, query: Query): Mapping {
  const conditions = [
    query.inside_kind && { inside: { kind: query.inside_kind, stopBy: 'end' } },
    query.has_kind && { has: { kind: query.has_kind } },
    query.has_descendant_kind && { has: { kind: query.has_descendant_kind, stopBy: 'end' } },
    query.follows && neighbouring('follows', query.follows),
    query.precedes && neighbouring('precedes', query.precedes),
  ].filter(Boolean);
  return conditions.length === 0 ? matcher : { ...matcher, all: [matcher.all ?? [], conditions].flat() };
}

/** A call is not the neighbour of the call on the next line: the statements around them are. */
function neighbouring(relation: 'follows' | 'precedes', pattern: string): Mapping {
  const isAlone = { all: [{ nthChild: 1 }, { nthChild: { position: 1, reverse: true } }] };
  const neighbour = { [relation]: { any: [{ pattern }, { has: { pattern, ...isAlone } }] } };
  return { any: [neighbour, { ...isAlone, inside: neighbour }] };
}

export function rulesOf(query: Query): Rule[] {
  const { pattern, selector, rewrite, lang } = query;
  const matcher = pattern
    ? { pattern: selector ? { context: pattern, selector } : pattern }
    : { kind: query.node_kind };
  const rules: Rule[] = query.rule ? parseRules(query.rule) : [{ id: 'pattern', rule: matcher }];
  const named = lang === undefined ? undefined : grammarsNamed(lang);
  const usable = rules.filter(({ grammars }) => !named || !grammars || grammars.some((each) => named.includes(each)));
  if (usable.length === 0)
    throw new InputError(
      'bad_rule',
      lang ? `No rule is for ${lang}; leave out "lang".` : 'Every rule has `severity: off`.',
    );
  if (rewrite !== undefined && usable.some(({ fix }) => fix))
    throw new InputError('invalid_argument', '"rewrite" and the rule\'s fix both give the new code; give one.');
  return usable.map((rule) => ({
    ...rule,
    rule: narrowed(rule.rule, query),
    strictness: query.strictness,
    fix: rewrite === undefined ? rule.fix : { template: rewrite },
  }));
}

/** The grammars that the call asks for. Undefined when it leaves them to the files. */
export function namedGrammars({ lang }: Query, rules: readonly Rule[]): readonly Grammar[] | undefined {
  if (lang !== undefined) return grammarsNamed(lang);
  if (rules.some(({ grammars }) => !grammars)) return undefined;
  return [...new Set(rules.flatMap(({ grammars = [] }) => grammars))];
}

export const CODE_GRAMMARS = GRAMMARS.filter((grammar) => !TRAITS[grammar].isData);

export interface Compiled {
  readonly ruleSet: RuleSet;
  readonly notices: readonly Notice[];
}

/** Throws unless each rule can be used in one of the grammars, of which the likeliest comes first. */
export async function compileRules(rules: readonly Rule[], grammars: readonly Grammar[]): Promise<Compiled> {
  const ruleSet = await RuleSet.compile(rules, grammars);
  const { rejections, unavailable } = ruleSet;
  const failure = rejections.find(({ rule }) => ruleSet.grammarsOf(rule).length === 0);
  const lacking = [...unavailable.values()].join('; ');
  if (failure) {
    const { code, message } = failure.error;
    const aside = lacking && ` Also, ${lacking}.`;
    throw new InputError(code, `${rules.length > 1 ? `${failure.rule.id}: ` : ''}${message}${aside}`);
  }
  if (lacking && ruleSet.grammarsOf().length === 0)
    throw new InputError('missing_grammar', `Nothing can be searched: ${lacking}.`);
  const unfit = [...new Set(rejections.map(({ grammar }) => grammar))];
  const subject = rules.length > 1 ? 'a rule' : 'it';
  return {
    ruleSet,
    notices: unfit.length > 0 ? [{ note: `not tried in ${unfit.join(', ')}, where ${subject} is not valid` }] : [],
  };
}
