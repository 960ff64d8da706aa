/** Parses with tree-sitter, whose own recovery can fold the rest of a file into one broken statement. */
import { resolveConflicts } from './conflicts.js';
import { repair, type RepairSyntax } from './repair.js';
import type { SyntaxTree } from './syntax-node.js';

export function parseTolerantly(
  text: string,
  parse: (text: string) => SyntaxTree,
  syntax: Omit<RepairSyntax, 'parses'>,
): SyntaxTree {
  const conflicts = resolveConflicts(text);
  const first = parse(text);
  if (first.errors.length === 0) return first;
  const errors = conflicts?.markerOffsets ?? first.errors;
  for (const candidate of conflicts?.texts ?? []) {
    const tree = parse(candidate);
    if (tree.errors.length === 0) return { ...tree, errors };
  }
  const source = conflicts?.texts[1] ?? text;
  const repaired = repair(source, { ...syntax, parses: (part) => parse(part).errors.length === 0 });
  // The parser's error can start far above the mistake. The first change that the repair made is nearer.
  let firstChange = 0;
  while (firstChange < source.length && source[firstChange] === repaired[firstChange]) firstChange++;
  return { ...parse(repaired), errors: conflicts || firstChange >= source.length ? errors : [firstChange] };
}
