import * as shapes from './shapes.js';

const { kinds } = shapes;

export const PYTHON = [
  shapes.leftoverDebugger(String.raw`
  kind: call
  any:
    - pattern: breakpoint()
      not: {inside: {stopBy: end, kind: module, regex: '(?:def|import) breakpoint[\s(]'}}
    - has:
        field: function
        has: {field: attribute, regex: ^set_trace$}
        regex: '^(?:(?:i?pdb|pudb|pdbpp|rpdb|pytest)|__import__\(.i?pdb.\))\.set_trace$'
      not: {has: {field: arguments, regex: '\*'}}`),
  // To pass on one expected kind of exception is the language's idiom.
  shapes.emptyCatch(String.raw`
  kind: except_clause
  regex: '^except(?:\s+(?:Base)?Exception(?:\s+as\s+[a-z_]+)?)?\s*:\s*(?:pass|\.\.\.)$'
  has: {regex: ^except$}`),
  shapes.selfComparison('comparison_operator', ''),
  // In a class or a module it copies a name from the scope around it.
  shapes.selfAssignment(
    'assignment',
    shapes.PLAIN_NAME,
    `{inside: {kind: function_definition, stopBy: {kind: class_definition}}, not: {has: {field: type, regex: .}}}`,
  ),
  // A `yield` that never runs still makes a generator.
  shapes.unreachableCode({
    exit: kinds('return_statement raise_statement break_statement continue_statement'),
    passed: 'comment',
    dead: `${kinds(`expression_statement return_statement raise_statement if_statement for_statement while_statement
      with_statement try_statement assert_statement`)}, not: {has: {stopBy: end, kind: yield}}`,
  }),
  shapes.duplicateKey({
    container: 'dictionary',
    entry: 'pair',
    key: 'field: key',
    constants: 'string integer identifier',
  }),
  // A name that starts with `_`, or says so, is a cache that is meant to be shared.
  String.raw`
id: mutable-default
severity: warning
message: 'Every call shares the default of ${'`$NAME`'}; default to None and make it in the body.'
rule:
  ${kinds('default_parameter typed_default_parameter')}
  all:
    - has: {field: value, any: [{${kinds('list dictionary set')}}, {regex: '^(?:list|dict|set)\(\)$'}]}
    - has: {field: name, pattern: $NAME, not: {regex: '^_|cache|memo'}}
    - not: {has: {field: type, regex: '^(?:[a-z.]+\.)?(?:Sequence|Mapping|Iterable|Collection|AbstractSet)'}}`,
  `
id: assert-tuple
severity: warning
message: A tuple is always true; remove the parentheses.
rule:
  kind: assert_statement
  has: {nthChild: 1, kind: tuple, has: {nthChild: 1}}`,
  `
id: is-literal
severity: warning
message: '\`is\` compares identity; use \`==\` with a literal.'
rule:
  kind: comparison_operator
  all:
    - has: {regex: '^is(?: not)?$'}
    - has: {${kinds('string integer float list dictionary')}}
    - not: {has: {nthChild: 3}}`,
  `
id: raise-not-implemented
severity: warning
message: '\`NotImplemented\` is no exception; raise \`NotImplementedError\`.'
rule:
  kind: raise_statement
  has: {any: [{regex: ^NotImplemented$}, {kind: call, has: {field: function, regex: ^NotImplemented$}}]}`,
];
