import * as shapes from './shapes.js';

const { kinds } = shapes;

export const RUST = [
  shapes.leftoverDebugger(`
  kind: macro_invocation
  has: {field: macro, all: [{regex: dbg}, {regex: '^(?:(?:::)?std::)?dbg$'}]}`),
  shapes.selfComparison('binary_expression'),
  shapes.selfAssignment('assignment_expression', shapes.ANY_PLACE),
  // An exit below `#[cfg(...)]` may not be compiled.
  shapes.unreachableCode({
    exit: `kind: expression_statement, has: {${kinds('return_expression break_expression continue_expression')}},
      not: {follows: {kind: attribute_item, stopBy: {not: {kind: line_comment}}}}`,
    passed: 'line_comment block_comment function_item',
    dead: kinds('expression_statement let_declaration call_expression'),
  }),
];
