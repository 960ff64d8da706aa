/** Collects one file's symbols and sites during an extractor's single walk, and assembles its facts. */
import { Flag, type Declaration } from '../../facts/declaration.js';
import type { Expression } from '../../facts/expression.js';
import type { FileFacts, Site, SiteKind } from '../../facts/file-facts.js';
import { hashText } from '../../facts/hash.js';
import { MODULE_KEY } from '../../facts/links.js';
import type { ImportForm } from '../../facts/module-outline.js';
import { augmentationName } from '../../facts/modules.js';
import type { Mutable } from '../../facts/nodes.js';
import { withSecretsHidden } from '../../facts/secret-forms.js';
import { qualifiedNameOf, Trait, type SymbolFacts, type SymbolKind, type Visibility } from '../../facts/symbol.js';
import { buildModuleOutline, type UnlinkedImport } from './outline-builder.js';
import { markInvoked, mayHaveTarget } from './site-filter.js';
import { draft, isName, numbered, operation, type Draft } from './build.js';

export interface Documentation {
  readonly summary: string;
  /** The offset of a comment above the declaration. */
  readonly start?: number;
  readonly isDeprecated?: boolean;
}

export interface SymbolInput {
  readonly name: string;
  readonly kind: SymbolKind;
  readonly visibility: Visibility;
  /** Offsets of the name, and of the whole declaration. */
  readonly at: number;
  readonly start: number;
  readonly end: number;
  readonly signature: string;
  readonly documentation?: Documentation | undefined;
  readonly traits?: number;
  readonly decorators?: readonly string[];
  /** For a member that is declared outside its holder: the holder, or its name when it is in another file. */
  readonly holder?: SymbolDraft | string | undefined;
}

export interface SymbolDraft extends Mutable<SymbolFacts> {
  readonly position: number;
}

// The first few show where a file is broken; the rest follow from them.
const MAX_ERROR_LINES = 10;
// Enough to recognise the expression. The index keeps no more of a body than this.
const MAX_COMPUTED_LENGTH = 80;

export class FactsBuilder {
  readonly module: Draft = draft('module', '');
  readonly globals: Draft = draft('namespace', '');
  readonly openedModules: Expression[] = [];
  readonly unnamedImports: Expression[] = [];
  /** The members that the file adds to the types of dependencies. */
  readonly augmentedMembers: string[] = [];
  readonly namespaceMarkers = new Set<string>();
  publicNames: string[] | undefined;
  packageName = '';
  buildCondition = '';
  hasReadableExports = true;
  readonly moduleSymbol: SymbolDraft;
  /** The symbol that new sites and symbols belong to. */
  owner: SymbolDraft;

  readonly #lineStarts = [0];
  #lastLine = 1;
  readonly #symbols: SymbolDraft[] = [];
  readonly #symbolsByKey = new Map<number, SymbolDraft>();
  readonly #ordinals = new Map<string, number>();
  readonly #sites: Site[] = [];
  readonly #unlinkedImports: UnlinkedImport[] = [];

  constructor(readonly text: string) {
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) this.#lineStarts.push(end + 1);
    const end = text.endsWith('\n') ? text.length - 1 : text.length;
    this.moduleSymbol = this.#createSymbol({
      name: '',
      kind: 'module',
      visibility: 'public',
      at: 0,
      start: 0,
      end,
      signature: '',
    });
    this.owner = this.moduleSymbol;
  }

  lineAt(offset: number): number {
    const starts = this.#lineStarts;
    // A walk mostly stays on its line.
    if (offset >= (starts[this.#lastLine - 1] ?? 0) && offset < (starts[this.#lastLine] ?? Infinity))
      return this.#lastLine;
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return (this.#lastLine = low + 1);
  }

  columnAt(offset: number): number {
    return Math.max(offset - (this.#lineStarts[this.lineAt(offset) - 1] ?? 0), 0) + 1;
  }

  /** Adds a symbol, and makes it the target of edges to `declaration`. */
  addSymbol(input: SymbolInput, declaration?: Draft): SymbolDraft {
    const symbol = this.#createSymbol(input, typeof input.holder === 'object' ? input.holder : this.owner);
    if (declaration) declaration.symbolKey = symbol.key;
    return symbol;
  }

  symbolOf(declaration: Declaration): SymbolDraft | undefined {
    return this.#symbolsByKey.get(declaration.symbolKey);
  }

  /** Makes a further declaration, such as an overload or a setter, part of an existing symbol. */
  extendSymbol(symbol: SymbolDraft, end: number, declaration: Draft, documentation?: Documentation): void {
    symbol.summary ||= withSecretsHidden(documentation?.summary ?? '');
    // A function is deprecated only when all its overloads are.
    if (declaration.flags & Flag.Overload && !documentation?.isDeprecated) symbol.traits &= ~Trait.Deprecated;
    symbol.endLine = Math.max(symbol.endLine, this.lineAt(Math.max(end - 1, 0)));
    declaration.symbolKey = symbol.key;
  }

  within<T>(symbol: SymbolDraft | undefined, walk: () => T): T {
    const outer = this.owner;
    this.owner = symbol ?? outer;
    const result = walk();
    this.owner = outer;
    return result;
  }

  addSite(kind: SiteKind, expression: Expression, name: string, at: number): void {
    this.#sites.push({
      kind,
      expression,
      name,
      owner: this.owner.position,
      line: this.lineAt(at),
      column: this.columnAt(at),
    });
  }

  /** An import for the module graph alone. It gives no edge. */
  addUnlinkedImport(specifier: string, form: ImportForm, at: number): void {
    this.#unlinkedImports.push({ specifier, form, line: this.lineAt(at) });
  }

  /** An import of whatever the expression between the offsets yields. */
  addComputedImport({ start, end }: { readonly start: number; readonly end: number }): void {
    const shown = this.text.slice(start, Math.min(end, start + MAX_COMPUTED_LENGTH)).replace(/\s+/g, ' ');
    this.addUnlinkedImport(end - start > MAX_COMPUTED_LENGTH ? `${shown}...` : shown, 'computed', start);
  }

  /** Records that a value, if it has a name, is handed to `sink`. A function may be travelling that way. */
  addFlow(value: Expression, sink: () => Expression, at: number): void {
    // `save.bind(this)` and `partial(save, x)` still run `save`.
    const bound =
      value.op === 'call'
        ? value.of?.name === 'bind'
          ? value.of.of
          : value.of?.name === 'partial'
            ? value.args[0]
            : undefined
        : value;
    if (bound && isName(bound) && bound.op !== 'import')
      this.addSite('pass', operation('flow', bound, [sink()]), '', at);
  }

  /** Like `addFlow`, for each argument of a call that starts at the given offset. */
  addArgumentFlows(call: Expression, offsetOf: (position: number) => number): void {
    let bare: Expression | undefined;
    for (const [position, argument] of call.args.entries()) {
      const sink = (): Expression => {
        const slot = numbered('argument', (bare ??= operation(call.op, call.of)), position);
        if (argument.op === 'keyword') slot.name = argument.name;
        return slot;
      };
      this.addFlow(argument.op === 'keyword' && argument.of ? argument.of : argument, sink, offsetOf(position));
    }
  }

  finish(errorOffsets: readonly number[]): FileFacts {
    const { module, globals, openedModules, unnamedImports, publicNames, packageName, buildCondition } = this;
    const sites = this.#sites.filter(mayHaveTarget);
    for (const site of sites) markInvoked(site);
    const globalNames = [
      ...new Set([...globals.members.map((member) => member.name), ...this.augmentedMembers.map(augmentationName)]),
      ...this.namespaceMarkers,
    ];
    const surface = { module, globals, openedModules, unnamedImports, publicNames };
    return {
      header: { packageName, buildCondition, globalNames },
      surface,
      sites: sites,
      symbols: this.#symbols,
      outline: buildModuleOutline(sites, surface, this.#unlinkedImports, this.hasReadableExports),
      errorLines: [...new Set(errorOffsets.map((offset) => this.lineAt(offset)))].slice(0, MAX_ERROR_LINES),
    };
  }

  #createSymbol(input: SymbolInput, parent?: SymbolDraft): SymbolDraft {
    const { name, documentation, holder } = input;
    // A callback has no name of its own, so it adds nothing to the names of what it holds.
    const inherited = !parent ? '' : parent.kind === 'callback' ? parent.container : qualifiedNameOf(parent);
    const container = typeof holder === 'string' ? holder : inherited;
    const qualified = qualifiedNameOf({ container, name });
    const ordinal = (this.#ordinals.get(qualified) ?? 0) + 1;
    this.#ordinals.set(qualified, ordinal);
    let key = parent ? hashText(qualified, ordinal) : MODULE_KEY;
    while (this.#symbolsByKey.has(key)) key++;
    const startLine = this.lineAt(input.start);
    const symbol: SymbolDraft = {
      position: this.#symbols.length,
      name,
      container,
      ordinal,
      key,
      kind: input.kind,
      parent: parent?.position ?? -1,
      visibility: input.visibility,
      traits:
        (input.traits ?? 0) |
        ((parent?.traits ?? 0) & Trait.Test) |
        (documentation?.isDeprecated ? Trait.Deprecated : 0),
      line: this.lineAt(input.at),
      column: this.columnAt(input.at),
      startLine,
      endLine: this.lineAt(Math.max(input.end - 1, input.start)),
      docLine: documentation?.start === undefined ? startLine : this.lineAt(documentation.start),
      signature: withSecretsHidden(input.signature),
      summary: withSecretsHidden(documentation?.summary ?? ''),
      decorators: input.decorators?.map(withSecretsHidden) ?? [],
    };
    this.#symbols.push(symbol);
    this.#symbolsByKey.set(key, symbol);
    return symbol;
  }
}
