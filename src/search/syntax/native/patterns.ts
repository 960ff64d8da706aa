/**
 * Reads a pattern as its writer meant it.
 *
 * ast-grep parses a pattern as a whole file. There `fmt.Println($A)` is a conversion in Go, `f($A)` a type in C and
 * anything at all is HTML in PHP, and each silently matches nothing. So a pattern is tried in the places where code stands.
 */
import type { SgNode } from '@ast-grep/napi';
import { InputError } from '../../../workspace/input-error.js';
import type { Grammar } from '../grammars.js';
import { errorsIn, kindOf, parseText, sigilOf, spanOf } from './parsing.js';

/** The text before a pattern and after it. */
type Setting = readonly [string, string];

const ALONE: Setting = ['', ''];
const IN_CLASS: Setting = ['class X {\n', '\n}'];
const IN_C_FUNCTION: Setting = ['void x() {\n', '\n;}'];
const SCRIPT: readonly Setting[] = [ALONE, ['try {}\n', ''], IN_CLASS, ['switch (x) {\n', '\n}']];
const JAVA: readonly Setting[] = [ALONE, ['class X { void x() { try {}\n', '\n}}'], IN_CLASS, ['', '\nclass X {}']];

/** The likeliest first. */
const SETTINGS: Partial<Record<Grammar, readonly Setting[]>> = {
  typescript: SCRIPT,
  tsx: SCRIPT,
  javascript: SCRIPT,
  python: [ALONE, ['try: pass\n', ''], ['', '\ndef x(): pass']],
  go: [
    ['func x() {\n', '\n}'],
    ['', '\n'],
  ],
  c: [IN_C_FUNCTION, ALONE],
  cpp: [IN_C_FUNCTION, ALONE, ['class X {\n', '\n};']],
  java: JAVA,
  csharp: JAVA,
  php: [
    ['<?php\n', '\n;'],
    ['<?php class X {\n', '\n}'],
  ],
  css: [ALONE, ['x {\n', '\n}']],
};

const METAVARIABLE_SIGILS = /\$\$\$|\$+(?=[A-Z_])/g;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

export interface Reading {
  /** As ast-grep takes it. */
  readonly context: string;
  readonly selector: string | undefined;
  /** The pattern's own tree. */
  readonly node: SgNode;
  readonly isDoubtful: boolean;
}

function parsePattern(grammar: Grammar, text: string): SgNode {
  return parseText(
    grammar,
    text.replace(METAVARIABLE_SIGILS, (signs) => sigilOf(grammar).repeat(signs.length)),
  );
}

/** `name` is empty for one that captures nothing. Undefined for other text. */
export function metavariableOf(grammar: Grammar, text: string): { name: string; isMany: boolean } | undefined {
  const [, signs = '', name = ''] = new RegExp(`^([${sigilOf(grammar)}]{1,3})([A-Z_][A-Z_\\d]*)?$`).exec(text) ?? [];
  if (signs.length < 3 && name === '') return undefined;
  return { name: name.startsWith('_') ? '' : name, isMany: signs.length === 3 };
}

/** Without the tokens that the parser made up. */
export function writtenChildren(node: SgNode): SgNode[] {
  return node.children().filter((child) => child.text() !== '');
}

export function leavesOf(node: SgNode): SgNode[] {
  const children = node.children();
  return children.length === 0 ? [node] : children.flatMap(leavesOf);
}

function innermost(node: SgNode): SgNode {
  const [only, ...others] = writtenChildren(node);
  return only && others.length === 0 ? innermost(only) : node;
}

/** A metavariable may stand where the grammar allows no name, and a statement may lack its end. */
function isWellFormed(grammar: Grammar, root: SgNode): boolean {
  const isMadeUp = (leaf: SgNode): boolean => leaf.text() === '' && kindOf(leaf) !== ';';
  return errorsIn(root).every((error) => metavariableOf(grammar, error.text())) && !leavesOf(root).some(isMadeUp);
}

function nodeAt(node: SgNode, start: number, end: number): SgNode | undefined {
  for (const child of node.children()) {
    const span = spanOf(child);
    if (span.start === start && span.end === end) return child;
    if (span.start <= start && span.end >= end) return nodeAt(child, start, end);
  }
  return undefined;
}

function readIn(grammar: Grammar, pattern: string, [before, after]: Setting): Reading | undefined {
  const context = before + pattern + after;
  const root = parsePattern(grammar, context);
  if (!isWellFormed(grammar, root)) return undefined;
  if (context === pattern) {
    const isOneNode = writtenChildren(root).length === 1;
    return isOneNode ? { context, selector: undefined, node: innermost(root), isDoubtful: false } : undefined;
  }
  const outer = nodeAt(root, before.length, before.length + pattern.length);
  const node = outer && innermost(outer);
  if (!node?.isNamed() || kindOf(node) === 'statement_list') return undefined;
  // ast-grep takes the first node of the selector's kind, which must not be one of the setting's.
  const selector = kindOf(node);
  const isFirst = root.find({ rule: { kind: selector } })?.id() === node.id();
  return isFirst ? { context, selector, node, isDoubtful: false } : undefined;
}

function bracketProblem(root: SgNode): string | undefined {
  const open: string[] = [];
  for (const leaf of leavesOf(root).filter((each) => !each.isNamed())) {
    // Some tokens only end in a bracket, as `${` does.
    for (const character of leaf.text()) {
      if (character in CLOSERS) open.push(character);
      else if (')]}'.includes(character) && CLOSERS[open.pop() ?? ''] !== character)
        return `"${character}" closes nothing`;
    }
  }
  return open.length > 0 ? `"${open.at(-1)}" is not closed` : undefined;
}

export function readSelected(grammar: Grammar, context: string, selector: string | undefined): Reading {
  const root = parsePattern(grammar, context);
  const node = selector === undefined ? innermost(root) : (root.find({ rule: { kind: selector } }) ?? root);
  return { context, selector, node, isDoubtful: false };
}

/** Throws `InputError` for a pattern that can match nothing. */
export function readPattern(grammar: Grammar, written: string): Reading {
  const pattern = written
    .replace(/\r\n?/g, '\n')
    .trim()
    .replace(/^<\?php\s+/, '');
  if (pattern === '' || /^\$+(?:[A-Z_][A-Z_\d]*)?$/.test(pattern)) return readSelected(grammar, pattern, undefined);
  for (const setting of SETTINGS[grammar] ?? [ALONE]) {
    const reading = readIn(grammar, pattern, setting);
    if (reading) return reading;
  }
  const refuse = (problem: string): never => {
    throw new InputError(
      'bad_pattern',
      `The pattern \`${pattern.slice(0, 160)}\` is not valid ${grammar}: ${problem}.`,
    );
  };
  const root = parsePattern(grammar, grammar === 'php' ? `<?php ${pattern}` : pattern);
  const problem = bracketProblem(root);
  if (problem !== undefined) refuse(`${problem}. Write whole code, with $$$ for the parts that may be anything`);
  if (writtenChildren(root).length > 1 && isWellFormed(grammar, root))
    refuse('it is several nodes. Match one, and name its neighbour with `follows` or `precedes`');
  if (writtenChildren(root).length > 1)
    refuse('it does not parse as one node. Write whole code, with $$$ for the parts that may be anything');
  return { context: pattern, selector: undefined, node: innermost(root), isDoubtful: true };
}
