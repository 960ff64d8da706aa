/** C and C++, where a macro or a directive can make a statement other than it looks. */
import * as shapes from './shapes.js';

const { kinds } = shapes;

export const C = [
  shapes.selfComparison('binary_expression'),
  // `x = x` is an old way to silence a warning about an unused parameter.
  shapes.selfAssignment('assignment_expression', shapes.MEMBER),
  // Only a whole statement before the exit shows that it is not the body of a macro's `if` or loop. A call after it
  // may be a macro's label, and a `return` may be there to quiet a compiler.
  shapes.unreachableCode({
    exit: String.raw`${kinds('return_statement break_statement continue_statement goto_statement')},
      inside: {${kinds('compound_statement case_statement')}},
      follows: {regex: '^[^#/](?s:.*)[;}]$|^[{:]$', stopBy: {not: {kind: comment}}}`,
    passed: 'comment',
    dead: String.raw`${kinds('expression_statement if_statement for_statement while_statement')},
      regex: '^[a-z*(](?s:.*)[;}]$',
      not: {any: [{regex: '^(?:assert|abort|\(void\))|(?i:unreachable)'}, {has: {stopBy: end, ${kinds('labeled_statement case_statement')}}}]}`,
  }),
  shapes.emptyIf('consequence'),
];

export const CPP = [...C, shapes.emptyBracedCatch('catch_clause')];
