/** Names and hashes of a file's symbols: enough to say later which of them changed, without keeping their text. */
import { deflateSync, inflateSync } from 'node:zlib';
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { codeLinesOf } from '../change/code-lines.js';
import { holderOf } from '../change/symbol-changes.js';
import type { ChangedSymbol } from './intents.js';
import { shortHashOf } from './manifest.js';

type OutlinedSymbol = readonly [name: string, kind: string, signatureHash: string, codeHash: string];
export type Outline = readonly OutlinedSymbol[];

export function outlineOf(snapshot: Snapshot, path: string): Outline {
  const symbols = snapshot.symbolsIn(path).filter((symbol) => holderOf(snapshot, symbol) === symbol);
  const [module, ...declared] = symbols;
  if (!module) return [];
  const { family } = module.file;
  const lines = codeLinesOf(snapshot.linesOf(path), family);
  const spanOf = ({ startLine, endLine }: CodeSymbol): number => endLine - startLine;
  // Each line goes to the narrowest declaration around it.
  const owners = lines.map(() => module);
  for (const symbol of declared.toSorted((a, b) => spanOf(b) - spanOf(a)))
    owners.fill(symbol, symbol.startLine - 1, symbol.endLine);
  return symbols.map((symbol) => {
    const [start, end] = symbol === module ? [0, lines.length] : [symbol.startLine - 1, symbol.endLine];
    // A field that a method declares by assigning to it is that method's code too.
    const isRoutine = symbol.kind === 'method' || symbol.kind === 'constructor' || symbol.kind === 'function';
    const isOwn = (at: number): boolean =>
      owners[at] === symbol || (symbol !== module && (isRoutine || at < symbol.line));
    const code = lines.slice(start, end).filter((_, at) => isOwn(start + at));
    const signature = symbol === module ? '' : codeLinesOf([symbol.signature], family).join('');
    return [
      symbol === module ? '' : symbol.qualifiedName,
      symbol.kind,
      shortHashOf(signature),
      shortHashOf(code.join('')),
    ];
  });
}

export function changesBetweenOutlines(file: string, before: Outline, after: Outline): ChangedSymbol[] {
  const olds = [...before];
  const take = (isMatch: (old: OutlinedSymbol) => boolean): OutlinedSymbol | undefined => {
    const at = olds.findIndex(isMatch);
    return at < 0 ? undefined : olds.splice(at, 1)[0];
  };
  // Among namesakes, the equal ones pair first.
  const differing = after.filter((symbol) => !take((old) => old.every((part, at) => part === symbol[at])));
  const present = differing.map(([name, kind, signature]): ChangedSymbol => {
    const old = take(([oldName]) => oldName === name);
    return { file, name, kind, status: old ? 'changed' : 'added', signature_changed: !!old && old[2] !== signature };
  });
  const removed = olds.map(([name, kind]): ChangedSymbol => ({
    file,
    name,
    kind,
    status: 'removed',
    signature_changed: false,
  }));
  return [...present, ...removed];
}

export function encodeOutlines(outlines: ReadonlyMap<string, Outline>): Uint8Array {
  return deflateSync(JSON.stringify([...outlines]));
}

export function decodeOutlines(bytes: Uint8Array | undefined): ReadonlyMap<string, Outline> {
  return new Map(bytes?.length ? (JSON.parse(inflateSync(bytes).toString()) as [string, Outline][]) : []);
}
