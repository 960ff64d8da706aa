/**
 * The parse errors that can hide something from a built-in rule, which is about statements and expressions.
 * ast-grep's grammars also stumble on valid types and on macros in declarations, in half the files of some projects.
 */
import type { Grammar } from '../../../search/syntax/grammars.js';
import type { Mapping, Rule } from '../../../search/syntax/rules.js';

export const UNREAD_CODE = 'unread-code';

const inside = (...kinds: string[]): Mapping => ({ inside: { stopBy: 'end', any: kinds.map((kind) => ({ kind })) } });

const TYPESCRIPT = {
  not: inside('interface_declaration', 'type_alias_declaration', 'type_annotation', 'type_parameters'),
};
const C = { any: [inside('compound_statement'), { regex: '[;{]' }] };
const CONDITIONS: Partial<Record<Grammar, Mapping>> = { typescript: TYPESCRIPT, tsx: TYPESCRIPT, c: C, cpp: C };

export function unreadCodeRule(grammar: Grammar): Rule {
  return { id: UNREAD_CODE, rule: { kind: 'ERROR', ...CONDITIONS[grammar] } };
}
