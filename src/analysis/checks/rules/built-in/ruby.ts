import * as shapes from './shapes.js';

const { kinds } = shapes;
const BODIES = kinds('program body_statement block_body then else do begin');

export const RUBY = [
  // A bare name before `end` may be a variable that is returned.
  shapes.leftoverDebugger(String.raw`
  any:
    - kind: call
      has: {field: receiver, regex: ^binding$}
      regex: '^binding\.(?:pry|irb|break|b|remote_pry)$'
    - kind: identifier
      regex: ^byebug$
      inside: {${BODIES}}
    - kind: identifier
      regex: ^debugger$
      inside: {${BODIES}}
      precedes: {regex: ., not: {regex: '^(?:end$|rescue|ensure|#)'}}`),
  shapes.focusedTest(String.raw`
  kind: call
  all:
    - has: {field: block, regex: .}
    - any:
        - has: {field: method, regex: '^f(?:it|describe|context|specify)$'}
          not: {has: {field: receiver, not: {regex: ^RSpec$}}}
        - all:
            - has: {field: method, regex: '^(?:it|describe|context|specify|scenario)$'}
            - has: {field: arguments, has: {regex: '^(?::focus|focus: true)$', not: {nthChild: 1}}}`),
  // To ignore one expected kind of exception is the language's idiom.
  shapes.emptyCatch(String.raw`
  kind: rescue
  regex: '^rescue(?: +(?:StandardError|Exception))?(?: *=> *[a-z]+)?\s*$'
  not: {any: [{precedes: {kind: comment}}, {inside: {precedes: {kind: comment}, kind: body_statement}}]}`),
  shapes.selfComparison('binary'),
  shapes.unreachableCode({
    exit: `${kinds('return break next')}, inside: {${BODIES}}`,
    passed: 'comment',
    dead: kinds('call assignment operator_assignment return if unless while case'),
  }),
  shapes.duplicateKey({
    container: 'hash',
    entry: 'pair',
    key: 'field: key',
    constants: 'hash_key_symbol simple_symbol string integer',
  }),
];
