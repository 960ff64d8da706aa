import { leadingKeys } from '../facts/bytes.js';
import { groupedBy } from '../facts/grouping.js';
import type { ModuleOutline } from '../facts/module-outline.js';
import { decodeModuleOutline, decodeSymbolCount, decodeSymbolNames, decodeSymbols } from '../facts/symbol-codec.js';
import { qualifiedNameOf, Trait } from '../facts/symbol.js';
import { baseNameOf } from '../workspace/paths.js';
import type { CodeSymbol, FileInfo } from './model.js';

/** One file's symbols, decoded when they are first needed. It outlives relinking, which changes only edges. */
export class SymbolTable {
  #all: readonly CodeSymbol[] | undefined;
  #outline: ModuleOutline | undefined;
  #byName: Map<string, CodeSymbol[]> | undefined;
  #byKey: Map<number, CodeSymbol> | undefined;

  constructor(
    readonly info: FileInfo,
    readonly bytes: Uint8Array,
  ) {}

  get count(): number {
    return decodeSymbolCount(this.bytes);
  }

  /** In the order of `all`, and much cheaper. The file's own symbol has an empty name here. */
  names(): string[] {
    return decodeSymbolNames(this.bytes);
  }

  get moduleOutline(): ModuleOutline {
    return (this.#outline ??= decodeModuleOutline(this.bytes));
  }

  get nameKeys(): Int32Array {
    return leadingKeys(this.bytes);
  }

  /** The file's own symbol is first, and each symbol comes after its parent. */
  get all(): readonly CodeSymbol[] {
    const file = this.info;
    return (this.#all ??= decodeSymbols(this.bytes).map((facts) => {
      const isFile = facts.parent < 0;
      const qualifiedName = isFile ? file.path : qualifiedNameOf(facts);
      const id = isFile ? file.path : `${file.path}#${qualifiedName}${facts.ordinal > 1 ? `~${facts.ordinal}` : ''}`;
      const isTest = file.isTest || (facts.traits & Trait.Test) !== 0;
      return Object.assign(facts, {
        name: isFile ? baseNameOf(file.path) : facts.name,
        id,
        qualifiedName,
        file,
        isTest,
      });
    }));
  }

  /** Without the file's own symbol. */
  named(name: string): readonly CodeSymbol[] {
    this.#byName ??= groupedBy(this.all.slice(1), (symbol) => symbol.name);
    return this.#byName.get(name) ?? [];
  }

  withKey(key: number): CodeSymbol | undefined {
    return (this.#byKey ??= new Map(this.all.map((symbol) => [symbol.key, symbol]))).get(key);
  }
}
