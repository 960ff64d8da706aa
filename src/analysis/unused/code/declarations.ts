/** Which of a file's symbols could be deleted on their own. All else lives and dies with the one around it. */
import { Trait, type SymbolKind } from '../../../facts/symbol.js';
import type { CodeSymbol, FileInfo } from '../../../graph/model.js';
import { roleOf } from '../../structure/roles.js';

const TYPES: ReadonlySet<SymbolKind> = new Set(['class', 'interface', 'struct', 'enum', 'type']);
const OTHER_TOP_LEVEL: ReadonlySet<SymbolKind> = new Set(['function', 'method', 'variable', 'constant']);
const METHOD_HOLDERS: ReadonlySet<SymbolKind> = new Set(['class', 'struct', 'enum', 'extension']);
// Anything else is an operator, a computed key or a destructor, which no site names.
const PLAIN_NAME = /^#?[\p{ID_Start}_$][\p{ID_Continue}$]*[?!]?$/u;

/** The code of any other file is taken to be in use. */
export function isJudged(file: FileInfo): boolean {
  return roleOf(file) === 'source' && file.errorLines.length === 0;
}

function standsAlone(symbol: CodeSymbol, parent: CodeSymbol): boolean {
  const { kind, name, traits, visibility, file } = symbol;
  if (symbol.isTest || visibility === 'local' || !PLAIN_NAME.test(name)) return false;
  if (parent.kind === 'module' || parent.kind === 'namespace') return TYPES.has(kind) || OTHER_TOP_LEVEL.has(kind);
  if (!METHOD_HOLDERS.has(parent.kind)) return false;
  // Python's inner classes, such as `Meta`, are settings of the outer one.
  if (TYPES.has(kind)) return file.family !== 'python' && name !== 'Companion' && parent.kind !== 'extension';
  return (kind === 'method' || kind === 'function') && (traits & Trait.Abstract) === 0;
}

/** For each symbol, the position of the one that it is deleted with: itself, one around it, or 0 for the file. */
export function holdersOf(symbols: readonly CodeSymbol[]): Int32Array {
  const holders = new Int32Array(symbols.length);
  const judged = symbols[0] !== undefined && isJudged(symbols[0].file);
  const isOpen = [true];
  for (const [at, symbol] of symbols.entries()) {
    const parent = symbols[symbol.parent];
    if (!parent || !judged) continue;
    // A member that is assigned from outside its holder is a statement of the file.
    const isInside = parent.kind === 'module' || (symbol.line >= parent.startLine && symbol.line <= parent.endLine);
    const mayStand = isInside && isOpen[symbol.parent] === true;
    const isOwn = mayStand && (standsAlone(symbol, parent) || symbol.kind === 'extension');
    holders[at] = isOwn ? at : isInside ? (holders[symbol.parent] ?? 0) : 0;
    isOpen[at] = isOwn || (mayStand && symbol.kind === 'namespace');
  }
  return holders;
}
