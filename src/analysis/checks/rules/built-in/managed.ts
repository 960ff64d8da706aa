/** Java, C# and Kotlin. */
import * as shapes from './shapes.js';

const { kinds } = shapes;
const EXITS = kinds('return_statement throw_statement break_statement continue_statement');
const STATEMENTS =
  'expression_statement return_statement throw_statement if_statement for_statement while_statement try_statement';

export const JAVA = [
  shapes.emptyBracedCatch('catch_clause'),
  shapes.selfComparison('binary_expression'),
  shapes.selfAssignment('assignment_expression', shapes.ANY_PLACE),
  shapes.unreachableCode({
    exit: `${EXITS}, inside: {${kinds('block constructor_body switch_block_statement_group')}}`,
    passed: 'line_comment block_comment',
    dead: kinds(`${STATEMENTS} local_variable_declaration enhanced_for_statement`),
  }),
  shapes.emptyIf('consequence'),
  shapes.nanComparison(
    String.raw`{kind: field_access, all: [{regex: NaN}, {regex: '^(?:Double|Float)\.NaN$'}]}`,
    'isNaN',
  ),
];

export const CSHARP = [
  // Under a condition it is a feature, such as a flag that waits for a debugger.
  shapes.leftoverDebugger(String.raw`
  kind: invocation_expression
  all:
    - regex: Debugger
    - regex: '^(?:System\.Diagnostics\.)?Debugger\.(?:Break|Launch)\(\)$'
    - not: {inside: {stopBy: end, ${kinds('if_statement preproc_if')}}}`),
  shapes.emptyBracedCatch('catch_clause'),
  shapes.selfComparison('binary_expression'),
  // In `new Point { X = X }` the two are members of different objects.
  shapes.selfAssignment('assignment_expression', shapes.PLAIN_NAME, 'inside: {kind: expression_statement}'),
  shapes.unreachableCode({
    exit: `${EXITS}, inside: {${kinds('block switch_section')}}, not: {follows: {regex: '^#'}}`,
    passed: 'comment local_function_statement',
    dead: kinds(`${STATEMENTS} local_declaration_statement foreach_statement`),
  }),
  shapes.emptyIf('consequence'),
];

export const KOTLIN = [shapes.emptyBracedCatch('catch_block')];
