/** Imports in places that the walk does not visit. They give no edge, and the module graph needs them. */
import type { Comment, Node, Program } from 'oxc-parser';
import type { Context } from './context.js';

/** `/// <reference path>` above the code, and `import()` in any JSDoc type, even one that describes no declaration. */
export function addCommentImports(
  { facts, comments: { tagged } }: Context,
  comments: readonly Comment[],
  codeStart: number,
): void {
  for (const { value, start } of comments) {
    if (start >= codeStart) break;
    const path = /^\/\s*<reference\s+path\s*=\s*["']([^"']+)/.exec(value)?.[1];
    if (path !== undefined) facts.addUnlinkedImport(/^[./]/.test(path) ? path : `./${path}`, 'import', start);
  }
  for (const tags of tagged.values()) {
    for (const { type } of tags) {
      if (!type?.text.includes('import(')) continue;
      for (const { 1: specifier = '', index } of type.text.matchAll(/(?<=\bimport\(\s*["'])([^"']+)["']/g))
        facts.addUnlinkedImport(specifier, 'import', type.at + index);
    }
  }
}

/** Few files have such a type, so the whole tree is searched only when the text has an `import(` that is unaccounted for. */
export function addUnwalkedImportTypes({ facts, importOffsets }: Context, program: Program): void {
  const { text } = facts;
  if (!text.includes('import(')) return;
  const offsets = Array.from(
    text.matchAll(/\bimport\(\s*(?=["'])/g),
    ({ 0: opening, index }) => index + opening.length,
  );
  if (offsets.every((offset) => importOffsets.has(offset))) return;
  const pending: unknown[] = [program];
  while (pending.length > 0) {
    const value = pending.pop();
    if (typeof value !== 'object' || value === null) continue;
    const node = value as Node;
    if (node.type === 'TSImportType' && !importOffsets.has(node.source.start))
      facts.addUnlinkedImport(node.source.value, 'import', node.source.start);
    for (const child of Object.values(value)) pending.push(child);
  }
}
