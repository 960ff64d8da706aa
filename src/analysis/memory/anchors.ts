/**
 * Which code a fact is about, and whether that code is still as it was.
 *
 * Invariant: a name is never guessed at. It must be one symbol's or file's exactly, among those that its type allows.
 */
import type { SymbolKind } from '../../facts/symbol.js';
import type { CodeSymbol } from '../../graph/model.js';
import { mainOf } from '../../graph/parts.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import { squeezed } from '../../search/words.js';
import { checkPins, pinSymbols, type PinState, type SymbolPin } from '../identity/pins.js';
import { SIDES, type Anchor, type MemoryFact, type Side, type Triple } from './model.js';

export interface Code {
  readonly project: Project;
  readonly snapshot: Snapshot;
}

/** A file is only ever there or gone: most edits leave what was said of it true. */
export interface CodeState {
  readonly side: Side;
  readonly state: PinState['state'];
  /** The symbol's id, or the file's path, when the fact was saved. */
  readonly savedAs: string;
  /** The symbol's permanent id. Undefined for a file. */
  readonly symbolId: string | undefined;
  /** Where it is now, or was last. */
  readonly path: string;
  readonly symbol: CodeSymbol | undefined;
}

export type Checked<Fact extends MemoryFact = MemoryFact> = Fact & { readonly code: readonly CodeState[] };

const TYPES: readonly SymbolKind[] = ['class', 'interface', 'struct', 'enum', 'type'];
const VALUES: readonly SymbolKind[] = ['variable', 'constant', 'field', 'property', 'enum_member'];
const KINDS_OF_TYPE: ReadonlyMap<string, readonly SymbolKind[] | 'any'> = new Map<
  string,
  readonly SymbolKind[] | 'any'
>([
  ['symbol', 'any'],
  ['function', ['function', 'method', 'macro']],
  ['method', ['method', 'constructor']],
  ...TYPES.map((kind) => [kind, TYPES] as const),
  ...VALUES.map((kind) => [squeezed(kind), VALUES] as const),
]);
const PLAIN_WORD = /^\p{Ll}+$/u;

export function isCodeType(type: string): boolean {
  return KINDS_OF_TYPE.has(squeezed(type));
}

function symbolsCalled(snapshot: Snapshot, name: string, isTyped: boolean): CodeSymbol[] {
  const [, path, inFile = name] = /^(.+\.\w+)[#:](.+)$/.exec(name) ?? [];
  const identified = path === undefined ? undefined : snapshot.symbolWithId(`${path}#${inFile}`);
  if (identified) return [identified];
  const qualified = inFile.replaceAll('::', '.');
  const named = snapshot.symbolsNamed(qualified.split('.').at(-1) ?? '', (file) => (path ?? file.path) === file.path);
  // A member goes by its bare name only where the type says that code is meant.
  return named.filter(({ qualifiedName, kind, visibility }) => {
    const isNameable = visibility !== 'local' && !['module', 'test', 'callback'].includes(kind);
    return isNameable && (qualifiedName === qualified || (isTyped && qualifiedName.endsWith(`.${qualified}`)));
  });
}

/** A symbol, or a file's path. A plain word such as "open" is prose unless its type says otherwise. */
export function codeNamed({ project, snapshot }: Code, written: string, type = ''): CodeSymbol | string | undefined {
  const name = written.replace(/^`(.+)`$/, '$1').replace(/\(\)$/, '');
  const path = name.replaceAll('\\', '/').replace(/^\.\//, '');
  if (project.view().entries.has(path) && (!PLAIN_WORD.test(path) || squeezed(type) === 'file')) return path;
  const kinds = KINDS_OF_TYPE.get(squeezed(type));
  if (!kinds && PLAIN_WORD.test(written)) return undefined;
  const fitting = symbolsCalled(snapshot, name, kinds !== undefined)
    .filter(({ kind }) => kinds === undefined || kinds === 'any' || kinds.includes(kind))
    .map((symbol) => mainOf(snapshot, symbol));
  // Overloads share a file and a name, and count as one.
  return new Set(fitting.map(({ file, qualifiedName }) => `${file.path}#${qualifiedName}`)).size === 1
    ? fitting[0]
    : undefined;
}

/** For each triple, the anchors of its ends. It cannot run inside a transaction. */
export async function anchorsFor(code: Code, triples: readonly Triple[]): Promise<Anchor[][]> {
  const named = triples.map((triple) =>
    SIDES.flatMap((side) => {
      const isStatus = side === 'object' && triple.predicate === 'HAS_STATUS';
      const target = isStatus ? undefined : codeNamed(code, triple[side], triple[`${side}_type`]);
      return target === undefined ? [] : { side, target };
    }),
  );
  const symbols = [...new Set(named.flat().flatMap(({ target }) => (typeof target === 'string' ? [] : target)))];
  const pins = await pinSymbols(code.project, code.snapshot, symbols);
  return named.map((ends) =>
    ends.map(({ side, target }) => {
      if (typeof target === 'string') return { side, path: target, symbol_id: '', pin: '' };
      const pin = pins[symbols.indexOf(target)] as SymbolPin;
      return { side, path: pin.file, symbol_id: pin.symbol_id, pin: JSON.stringify(pin) };
    }),
  );
}

/** It cannot run inside a transaction. */
export async function checked<Fact extends MemoryFact>(
  { project, snapshot }: Code,
  facts: readonly Fact[],
): Promise<Checked<Fact>[]> {
  const written = [...new Set(facts.flatMap(({ anchors }) => anchors.flatMap(({ pin }) => pin || [])))];
  const pins = written.map((pin) => JSON.parse(pin) as SymbolPin);
  const states = await checkPins(project, snapshot, pins);
  const stateOf = ({ side, path, pin }: Anchor): CodeState => {
    const at = written.indexOf(pin);
    const isThere = project.view().entries.has(path);
    const { state, symbol } = states[at] ?? { state: isThere ? 'unchanged' : 'gone', symbol: undefined };
    return {
      side,
      state,
      symbol,
      savedAs: pins[at]?.locator ?? path,
      symbolId: pins[at]?.symbol_id,
      path: symbol?.file.path ?? path,
    };
  };
  const bySide = (a: Anchor, b: Anchor): number => SIDES.indexOf(a.side) - SIDES.indexOf(b.side);
  return facts.map((fact) => ({ ...fact, code: fact.anchors.toSorted(bySide).map(stateOf) }));
}
