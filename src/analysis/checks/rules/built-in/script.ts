/** JavaScript, TypeScript and TSX. */
import * as shapes from './shapes.js';

const { kinds } = shapes;

export const SCRIPT = [
  shapes.leftoverDebugger(`{kind: debugger_statement, regex: debugger}`),
  // A wrapper that passes its own arguments on is how a framework offers `only`.
  shapes.focusedTest(String.raw`
  kind: call_expression
  any:
    - all:
        - has:
            field: function
            kind: member_expression
            has: {stopBy: end, kind: property_identifier, regex: ^only$}
            regex: '^(?:describe|it|test|suite|context|specify|bench|Deno\.test|QUnit)(?:\.[a-zA-Z]+)*$'
        - has: {field: arguments, not: {regex: '^\(\s*(?:\.\.\.|[a-z][a-zA-Z]*\s*[,)]|\))'}}
    - all:
        - has: {field: function, any: [{regex: ^fit$}, {regex: ^fdescribe$}]}
        - has: {field: arguments, has: {nthChild: 1, ${kinds('string template_string')}}}
        - has: {field: arguments, has: {nthChild: 2, ${kinds('arrow_function function_expression call_expression')}}}`),
  shapes.emptyBracedCatch('catch_clause'),
  shapes.selfComparison('binary_expression'),
  // A property may have a setter, as in `image.src = image.src`.
  shapes.selfAssignment('assignment_expression', shapes.PLAIN_NAME),
  shapes.unreachableCode({
    exit: `${kinds('return_statement throw_statement break_statement continue_statement')},
      inside: {${kinds('statement_block switch_case switch_default program')}}`,
    passed: 'comment function_declaration generator_function_declaration',
    dead: kinds(`expression_statement lexical_declaration return_statement throw_statement if_statement for_statement
      for_in_statement while_statement do_statement switch_statement try_statement`),
  }),
  shapes.duplicateKey({
    container: 'object',
    entry: 'pair',
    key: 'field: key',
    constants: 'property_identifier string number',
  }),
  shapes.duplicateCase({
    container: 'switch_body',
    entry: 'switch_case',
    key: 'field: value',
    constants: 'identifier member_expression string number',
  }),
  shapes.emptyIf('consequence'),
  shapes.nanComparison(
    String.raw`{${kinds('identifier member_expression')}, all: [{regex: NaN}, {regex: '^(?:Number\.)?NaN$'}]}`,
    'Number.isNaN',
  ),
  String.raw`
id: impossible-typeof
severity: warning
message: '${'`typeof`'} never gives $TYPE; correct the name.'
rule:
  kind: binary_expression
  all:
    - has: {field: left, kind: unary_expression, has: {field: operator, regex: ^typeof$}}
    - has: {field: operator, regex: '^[=!]==?$'}
    - has:
        field: right
        kind: string
        pattern: $TYPE
        not: {regex: '^.(?:undefined|object|boolean|number|string|function|symbol|bigint|unknown).$'}`,
];
