import * as shapes from './shapes.js';

const { kinds } = shapes;

export const PHP = [
  shapes.leftoverDebugger(String.raw`
  kind: function_call_expression
  has: {field: function, all: [{regex: xdebug_break}, {regex: '^\\?xdebug_break$'}]}`),
  shapes.emptyBracedCatch('catch_clause'),
  shapes.selfComparison('binary_expression'),
  shapes.selfAssignment('assignment_expression', shapes.ANY_PLACE),
  // A `yield` that never runs still makes a generator.
  shapes.unreachableCode({
    exit: `any: [{${kinds('return_statement break_statement continue_statement')}},
        {kind: expression_statement, has: {kind: throw_expression}}],
      inside: {${kinds('compound_statement case_statement default_statement')}}`,
    passed: 'comment function_definition',
    dead: `${kinds(`expression_statement echo_statement return_statement if_statement for_statement foreach_statement
      while_statement switch_statement try_statement`)}, not: {regex: '^yield'}`,
  }),
  shapes.duplicateKey({
    container: 'array_creation_expression',
    entry: 'array_element_initializer',
    key: `nthChild: 1, precedes: {regex: '^=>$'}`,
    constants: 'string encapsed_string integer',
  }),
  shapes.emptyIf('body'),
];
