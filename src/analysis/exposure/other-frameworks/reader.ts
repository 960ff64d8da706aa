/** What plugins may ask of a repository: files as terms, the values of constants, and the symbols behind names. */
import { inheritedMemberNamed, isType, membersOf } from '../../../graph/hierarchy.js';
import type { CodeSymbol } from '../../../graph/model.js';
import { mainOf } from '../../../graph/parts.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import type { SymbolTable } from '../../../graph/symbol-table.js';
import { loadParser } from '../../../languages/common/tree-sitter.js';
import { UNKNOWN_PART } from '../evaluation/values.js';
import { GRAMMARS, type LanguageName } from './syntax/grammars.js';
import { lowerFile, type Parse } from './syntax/lowering.js';
import { findAll, lineOf, positionOf, written, type Term } from './syntax/term.js';

// Constants are defined by one another a few times at most, unless they form a cycle.
const MAX_CONSTANT_DEPTH = 8;
const OWN_SCOPE = /^(?:self|static|this|Self)$/;
const STRING_CONVERSION = /^(?:as_str|to_string|to_owned|into|freeze)$/;

interface ParsedFile {
  readonly root: Term;
  readonly declarations: readonly Term[];
}

/** A file keeps its symbol table for as long as its content hash is the same. */
const parsedFiles = new WeakMap<SymbolTable, ParsedFile>();

export class Reader {
  readonly incomplete = new Set<string>();
  readonly #parsers = new Map<string, (path: string, text: string) => Term>();

  constructor(readonly snapshot: Snapshot) {}

  async load(language: LanguageName): Promise<void> {
    const grammar = GRAMMARS[language];
    const parse: Parse = await loadParser(grammar.name, []);
    this.#parsers.set(language, (path, text) => lowerFile({ path, text }, grammar, parse));
  }

  /** Records something that may hide a route, or a part of one. */
  miss(term: Term, what: string): void {
    this.incomplete.add(`${term.source.path}:${lineOf(term)}: ${what}`);
  }

  #parsed(path: string): ParsedFile | undefined {
    const file = this.snapshot.files.get(path);
    const lower = file && this.#parsers.get(file.info.language);
    if (!file || !lower) return undefined;
    let parsed = parsedFiles.get(file.symbols);
    if (!parsed) {
      const root = lower(path, `${this.snapshot.linesOf(path).join('\n')}\n`);
      parsed = { root, declarations: findAll(root, ({ kind }) => /^(?:type|interface|function|pair)$/.test(kind)) };
      parsedFiles.set(file.symbols, parsed);
    }
    return parsed;
  }

  fileAt(path: string): Term | undefined {
    return this.#parsed(path)?.root;
  }

  declarationOf({ file, name, line }: CodeSymbol): Term | undefined {
    return this.#parsed(file.path)?.declarations.find((term) => term.name === name && lineOf(term) === line);
  }

  declaredBy(term: Term): CodeSymbol | undefined {
    const line = lineOf(term);
    return this.snapshot.symbolsIn(term.source.path).find((each) => each.line === line && each.name === term.name);
  }

  /** What a name or a call refers to, according to the graph. */
  targetOf(term: Term): CodeSymbol | undefined {
    if (term.kind !== 'name' && term.kind !== 'call') return undefined;
    const { line, column } = positionOf(term.source, term.at);
    return this.snapshot
      .edgesIn(term.source.path)
      .filter((edge) => edge.line === line && edge.name === term.name && edge.kind !== 'imports')
      .sort((a, b) => Math.abs(a.column - column) - Math.abs(b.column - column))[0]?.target;
  }

  /** As `targetOf`, or else the only symbol that fits the name as it is qualified. */
  symbolOf(term: Term): CodeSymbol | undefined {
    const target = this.targetOf(term);
    if (target || term.kind !== 'name') return target;
    const { path } = term.source;
    const owner = term.receiver?.name;
    const family = this.snapshot.files.get(path)?.info.family;
    const named = this.snapshot.symbolsNamed(term.name, (file) => file.family === family && !file.isTest);
    const fitting = named.filter(({ file, container }) =>
      owner === undefined || OWN_SCOPE.test(owner) ? file.path === path : container.split('.').includes(owner),
    );
    return fitting.length === 1 ? fitting[0] : undefined;
  }

  /** A class that is named in a string, as `Admin\UserController` is. */
  typeNamed(segments: readonly string[], family: string): CodeSymbol | undefined {
    const ending = `/${segments.join('/')}`;
    const named = this.snapshot
      .symbolsNamed(segments.at(-1) ?? '', (file) => file.family === family && !file.isTest)
      .filter(isType);
    const fitting = named.filter(({ file }) => `/${file.path.replace(/\.\w+$/, '')}`.endsWith(ending));
    const found = fitting.length > 0 ? fitting : named;
    return found.length === 1 ? found[0] : undefined;
  }

  methodOf(type: CodeSymbol | undefined, name: string): CodeSymbol | undefined {
    if (!type) return undefined;
    const main = mainOf(this.snapshot, type);
    const own = membersOf(this.snapshot, main).find((member) => member.name === name);
    return own ?? inheritedMemberNamed(this.snapshot, main, name);
  }

  /** The term that a constant stands for. Any other term stands for itself. */
  definitionOf(term: Term): Term {
    const symbol = term.kind === 'name' ? this.symbolOf(term) : undefined;
    const declaration = symbol && this.declarationOf(symbol);
    return (declaration?.kind === 'pair' && declaration.parts[0]) || term;
  }

  /** A string's value. A part that only running the code would tell is `UNKNOWN_PART`, and is reported. */
  text(term: Term | undefined, local?: (name: string) => string | undefined, depth = 0): string {
    if (!term) return '';
    if (term.kind === 'text') return term.name;
    if (term.kind === 'join') return term.parts.map((part) => this.text(part, local, depth)).join('');
    if (term.kind === 'call' && term.name === 'nameof') return term.parts[0]?.name ?? '';
    if (term.kind === 'call' && STRING_CONVERSION.test(term.name)) return this.text(term.receiver, local, depth);
    const known = term.kind === 'name' && !term.receiver ? local?.(term.name) : undefined;
    if (known !== undefined) return known;
    const definition = this.definitionOf(term);
    if (definition !== term && depth < MAX_CONSTANT_DEPTH) return this.text(definition, undefined, depth + 1);
    const shown = term.kind === 'name' && !term.receiver ? term.name : written(term);
    this.miss(term, `the value of ${shown} is not known`);
    return UNKNOWN_PART;
  }
}
