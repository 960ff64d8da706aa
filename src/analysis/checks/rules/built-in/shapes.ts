/** Rules that several languages share. Each takes a language's kinds of node, or a matcher in YAML's flow style. */

// Tests compare a value with itself to test the operator, and provoke exceptions on purpose.
const NOT_IN_TESTS = `ignores: [test/, tests/, __tests__/, testdata/, spec/, '*.{test,spec}.*', '*_{test,spec}.*', 'test_*', 'tests.*', '*{Test,Tests}.*']`;

// A name with members or plain subscripts, which has no effect and the same value twice.
const STEP = String.raw`(?:(?:\.|\?\.|->|::)[a-zA-Z0-9_$]+|\[[a-zA-Z0-9_$.]+\])`;
const NAME = '[a-zA-Z_$@][a-zA-Z0-9_$]*';
export const PLAIN_NAME = `^${NAME}$`;
export const ANY_PLACE = `^${NAME}${STEP}*$`;
export const MEMBER = `^${NAME}${STEP}+$`;

// Each entry is compared with every later one, so a large table would take seconds.
const MAX_ENTRIES = 200;

/** Any of the kinds, which are separated by spaces. */
export function kinds(names: string): string {
  return `any: [${names.replace(/(\S+)\s*/g, '{kind: $1}, ')}]`;
}

function onOneLine(matcher: string): string {
  return matcher.replace(/\n\s*/g, ' ');
}

export function leftoverDebugger(matcher: string): string {
  return `
id: debugger
severity: error
message: Remove this leftover debugging.
rule: ${matcher}`;
}

export function focusedTest(matcher: string): string {
  return `
id: focused-test
severity: error
message: Remove the focus, which skips every other test.
rule: ${matcher}`;
}

export function emptyCatch(matcher: string): string {
  return `
id: empty-catch
severity: warning
message: Handle the error, or say in a comment why it is ignored.
${NOT_IN_TESTS}
rule: ${matcher}`;
}

/** For a clause that ends in braces. A name such as `ignored` says as much as a comment. */
export function emptyBracedCatch(kind: string): string {
  return emptyCatch(String.raw`
  kind: ${kind}
  regex: '^[^{/#]*\{\s*\}(?:$|\s*/)'
  not: {regex: '^[^{]*[\s($](?:_[a-z]*|ignored?|expected|unused)\s*[):]'}`);
}

/** `x != x` is how NaN is found, and so is `x == x` of a plain name. Neither can be told from a slip. */
export function selfComparison(kind: string, isOperator = 'field: operator, '): string {
  return `
id: self-comparison
severity: warning
message: '\`$A\` is compared with itself; correct one side.'
${NOT_IN_TESTS}
rule:
  kind: ${kind}
  all:
    - has: {${isOperator}regex: '^(?:===?|[<>]=?|is)$'}
    - has: {nthChild: 1, pattern: $A}
    - has: {nthChild: 2, pattern: $A}
    - has: {nthChild: 1, regex: '${ANY_PLACE}'}
    - any:
        - has: {${isOperator}regex: '^(?:[<>]=?|is)$'}
        - has: {nthChild: 1, regex: '${MEMBER}'}
    - not: {inside: {stopBy: end, regex: '^(?i:[a-z_.]*assert)'}}`;
}

export function selfAssignment(kind: string, place: string, condition = ''): string {
  return `
id: self-assignment
severity: warning
message: '\`$A\` is assigned to itself; correct one side or remove it.'
ignores: ['*.svelte', testdata/]
rule:
  kind: ${kind}
  all:
    - has: {field: left, pattern: $A}
    - has: {field: right, pattern: $A}
    - has: {field: left, regex: '${place}'}
    - has: {regex: '^=$'}
    ${condition && `- ${condition}`}`;
}

interface Flow {
  /** The statements that never go on to the next. */
  readonly exit: string;
  /** What may lie between one and dead code: comments, and declarations that are hoisted. */
  readonly passed: string;
  /** What is dead after one. A label or a directive is not, and a `break` does no harm. */
  readonly dead: string;
}

export function unreachableCode({ exit, passed, dead }: Flow): string {
  return String.raw`
id: unreachable-code
severity: warning
message: This never runs; remove it, or the exit above it.
ignores: [testdata/]
metadata: {at: DEAD}
rule:
  all:
    - {${onOneLine(exit)}}
    - precedes:
        all: [{${onOneLine(dead)}}, {pattern: $DEAD}]
        stopBy: {not: {any: [{${kinds(passed)}}, {regex: '^[\s;]*$'}]}}
    - not: {inside: {any: [{kind: ERROR}, {has: {kind: ERROR}}]}}`;
}

interface Table {
  readonly container: string;
  readonly entry: string;
  /** Where an entry has its key. */
  readonly key: string;
  /** The kinds of key that have the same value each time. */
  readonly constants: string;
}

// ast-grep compares strings by their escapes alone where they have any, so those are left out.
function repeated({ container, entry, key, constants }: Table): string {
  return String.raw`
metadata: {at: AGAIN}
rule:
  kind: ${container}
  all:
    - not: {has: {nthChild: ${MAX_ENTRIES + 1}}}
    - has:
        kind: ${entry}
        all:
          - has: {${key}, ${kinds(constants)}, pattern: $KEY, not: {regex: '\\|\{'}}
          - precedes: {stopBy: end, kind: ${entry}, has: {${key}, pattern: $KEY}, pattern: $AGAIN}`;
}

export function duplicateKey(table: Table): string {
  return `
id: duplicate-key
severity: warning
message: 'The key $KEY is given twice, and the first is lost; rename or remove one.'${repeated(table)}`;
}

export function duplicateCase(table: Table): string {
  return `
id: duplicate-case
severity: warning
message: 'The case $KEY comes twice, and the second never runs; correct or remove one.'${repeated(table)}`;
}

export function emptyIf(body: string): string {
  return `
id: empty-if
severity: warning
message: The semicolon ends this \`if\`; remove it.
rule:
  kind: if_statement
  has: {field: ${body}, regex: '^;$'}
  regex: '\\) ?;$'
  not: {has: {field: alternative, regex: .}}`;
}

export function nanComparison(nan: string, test: string): string {
  return `
id: nan-comparison
severity: warning
message: Nothing equals NaN; use \`${test}\`.
${NOT_IN_TESTS}
rule:
  kind: binary_expression
  all:
    - has: {field: operator, regex: '^[=!]==?$'}
    - has: ${nan}`;
}
