/** C and C++: a prototype that outlives its definition keeps calls resolved, though the program no longer links. */
import { Trait } from '../../facts/symbol.js';
import { isCallKind, type CodeSymbol, type Edge } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { isHeader } from '../../languages/c/names.js';
import type { Removal } from './removals.js';

function isPrototype(snapshot: Snapshot, { file, line, endLine, column, traits }: CodeSymbol): boolean {
  if (!(traits & Trait.Split) || traits & Trait.Abstract) return false;
  const text = snapshot
    .linesOf(file.path)
    .slice(line - 1, endLine)
    .join('\n')
    .slice(column);
  return /^[^{;]*;/.test(text) && !/^[^;]*=\s*default\s*;/.test(text);
}

/** The calls of a function whose only definition is gone. */
export function callsWithoutDefinition(snapshot: Snapshot, { former, successor }: Removal): Edge[] {
  const { file, kind, name, qualifiedName, visibility } = former;
  if (file.family !== 'c' || (kind !== 'function' && kind !== 'method') || isHeader(file.path)) return [];
  // Its text is gone, so its successor or its length tells whether it had a body.
  if (successor ? isPrototype(snapshot, successor) : former.line === former.endLine) return [];
  const remaining = snapshot
    .symbolsNamed(
      name,
      (other) =>
        other.family === 'c' && (visibility !== 'private' || former.container !== '' || other.path === file.path),
    )
    .filter((symbol) => symbol.qualifiedName === qualifiedName);
  if (!remaining.every((symbol) => isPrototype(snapshot, symbol))) return [];
  return remaining.flatMap((symbol) => snapshot.edgesTo(symbol).filter((edge) => isCallKind(edge.kind)));
}
