import * as shapes from './shapes.js';

const { kinds } = shapes;

export const GO = [
  shapes.leftoverDebugger(`{pattern: runtime.Breakpoint()}`),
  // Ginkgo's.
  shapes.focusedTest(`
  kind: call_expression
  all:
    - has:
        field: function
        any: [{regex: ^FIt$}, {regex: ^FDescribe$}, {regex: ^FContext$}, {regex: ^FWhen$}, {regex: ^FDescribeTable$}]
    - has: {field: arguments, has: {kind: func_literal}}`),
  shapes.emptyCatch(String.raw`
  kind: if_statement
  all:
    - has: {field: consequence, regex: '^\{\s*\}$'}
    - has: {field: condition, regex: '^err != nil$'}
    - not: {has: {field: alternative, regex: .}}`),
  shapes.selfComparison('binary_expression'),
  shapes.selfAssignment('assignment_statement', shapes.ANY_PLACE),
  shapes.unreachableCode({
    exit: kinds('return_statement break_statement continue_statement goto_statement'),
    passed: 'comment',
    dead: `${kinds(`expression_statement assignment_statement short_var_declaration return_statement if_statement
      for_statement expression_switch_statement inc_statement dec_statement go_statement defer_statement`)},
      not: {regex: '^panic'}`,
  }),
];
