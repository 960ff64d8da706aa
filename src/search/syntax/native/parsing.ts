/** ast-grep's parsers, and what is known of their grammars. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { parse, registerDynamicLanguage, type SgNode } from '@ast-grep/napi';
import { TRAITS, type Grammar } from '../grammars.js';
import { applyEdits, type Libraries, type Span } from '../protocol.js';

// The letters that ast-grep's own grammars put in place of `$`. Not `_` in C, where it would make `_MAX` a metavariable.
const BUILT_IN_SIGILS: Partial<Record<Grammar, string>> = { css: '_', html: 'z' };

let registered: Libraries = {};

export function sigilOf(grammar: Grammar): string {
  return TRAITS[grammar].allowsDollar ? '$' : (BUILT_IN_SIGILS[grammar] ?? 'µ');
}

export function register(libraries: Libraries): void {
  registered = libraries;
  const registrations = Object.entries(libraries).map(([name, { parser }]) => {
    const languageSymbol = `tree_sitter_${name === 'csharp' ? 'c_sharp' : name}`;
    return [
      name,
      { libraryPath: parser, extensions: [], languageSymbol, expandoChar: sigilOf(name as Grammar) },
    ] as const;
  });
  registerDynamicLanguage(Object.fromEntries(registrations) as never);
}

export function parseText(grammar: Grammar, text: string): SgNode {
  return parse(TRAITS[grammar].builtIn ?? grammar, text).root();
}

/** With spaces for all else, so that every position stays as it is. */
export function onlyCode(text: string, code: readonly Span[] | undefined): string {
  if (!code) return text;
  const kept = code.map((span) => ({ ...span, text: text.slice(span.start, span.end) }));
  return applyEdits(text.replace(/[^\n]/g, ' '), kept);
}

export function spanOf(node: SgNode): Span {
  const { start, end } = node.range();
  return { start: start.index, end: end.index };
}

/** Before the line break that ends a statement of Go or a directive of C, which is layout to the reader. */
export function endOf(node: SgNode): number {
  const { end } = node.range();
  const isEnded = end.column === 0 && !/string|heredoc|text/.test(kindOf(node));
  return isEnded ? node.range().start.index + node.text().trimEnd().length : end.index;
}

export function kindOf(node: SgNode): string {
  return String(node.kind());
}

export function errorsIn(root: SgNode): SgNode[] {
  return root.findAll({ rule: { kind: 'ERROR' } });
}

/** With the tokens that the parser made up, such as a missing bracket. It reads every node's text, so it is slower. */
export function faultsIn(root: SgNode): SgNode[] {
  const isMadeUp = (node: SgNode): boolean => !node.isNamed() || kindOf(node).endsWith('identifier');
  return [...errorsIn(root), ...root.findAll({ rule: { regex: '^$' } }).filter(isMadeUp)];
}

export function firstErrorLine(root: SgNode): number | undefined {
  const error = root.find({ rule: { kind: 'ERROR' } });
  return error ? error.range().start.line + 1 : undefined;
}

interface Vocabulary {
  readonly kinds: readonly string[];
  readonly fields: readonly string[];
}

/** The library lists neither, but each grammar comes with tree-sitter's description of its nodes. */
export function vocabularyOf(grammar: Grammar): Vocabulary {
  const { builtIn } = TRAITS[grammar];
  const file =
    registered[grammar]?.nodeTypes ?? createRequire(import.meta.url).resolve(`@ast-grep/napi/lang/${builtIn}.d.ts`);
  const text = readFileSync(file, 'utf8');
  const all = (pattern: RegExp): string[] => [...new Set([...text.matchAll(pattern)].map(([, name = '']) => name))];
  return {
    kinds: all(/"type": "([a-z]\w*)",\s*"named": true/g),
    fields: all(/"(\w+)": \{\s*"multiple"/g).filter((name) => name !== 'children'),
  };
}
