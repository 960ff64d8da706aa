/** The reasons for which a declaration may be in use although no code names it. */
import { hashText } from '../../../facts/hash.js';
import { declaredSupertypes, isType } from '../../../graph/hierarchy.js';
import { dialectOf } from '../../../languages/index.js';
import { isInert } from '../../decorators.js';
import { moduleOf } from '../../structure/roles.js';
import type { Survey } from '../survey.js';
import type { Exports } from './exports.js';
import { wordOf } from './file-uses.js';
import { Life, type Claim, type Unit } from './reach.js';
import type { Units } from './units.js';

const oneOf = (names: string): RegExp => new RegExp(`^(?:${names.trim().split(/\s+/).join('|')})$`);

/** Names that the language, its standard library or a usual host calls. */
const CALLED_BY_NAME: Readonly<Record<string, RegExp>> = {
  typescript: oneOf('toString toJSON valueOf then next return throw handleEvent \\w+Callback ng[A-Z]\\w+'),
  python: oneOf('__\\w+__ _[a-z]\\w*[a-z]_ pytest_\\w+'),
  go: oneOf(`main init _ String GoString Error Unwrap Is As Format (?:Unm|M)arshal\\w* Gob(?:En|De)code Len Less Swap Push
    Pop Read Write Close Seek ReadFrom WriteTo ServeHTTP RoundTrip Scan Value`),
  java: oneOf(`main premain toString equals hashCode clone finalize (?:read|write)Object readObjectNoData readResolve
    writeReplace`),
  kotlin: oneOf('main toString equals hashCode'),
  csharp: oneOf(`Main ToString Equals GetHashCode Dispose(?:Async)? Get(?:Async)?Enumerator GetAwaiter Deconstruct
    Configure\\w* Awake Start (?:Fixed|Late)?Update Reset On[A-Z]\\w+`),
  rust: oneOf('main'),
  c: oneOf('w?main w?WinMain DllMain LLVMFuzzer\\w+ begin end'),
  php: oneOf('__\\w+'),
  ruby: oneOf(`initialize\\w* method_missing respond_to_missing\\? to_\\w+ inspect each call hash eql\\? coerce included
    extended inherited prepended const_missing marshal_\\w+`),
};
const KEPT_ON_PURPOSE = /\b(?:[oO]verride|dead_code|unused|maybe_unused|macro_export)\b/;
const MODIFIER = /\b(?:override|operator|extern|partial|native|actual|declare|__attribute__)\b/;
const WRAPPER =
  /^@?(?:\w+\.)*(?:dataclass|(?:lru_)?cache|cached_property|(?:async)?contextmanager|wraps|total_ordering|final|getter|deleter)\b/;
// Only in these was deleting every kind of declaration put to the test.
const PROVEN_FAMILIES = new Set(['typescript', 'python', 'go']);
const HAS_COMPUTED_MEMBERS = new Set(['typescript', 'python', 'ruby', 'php']);

const certain = (why: string): Claim => ({ life: Life.Certain, why });
const possible = (why: string): Claim => ({ life: Life.Possible, why });
const unlikely = (why: string): Claim => ({ life: Life.Unlikely, why });

export class Claims {
  readonly #namedIn = new Map<number, string>();
  /** By family and piece, to the file that builds a string from it. */
  readonly #prefixes = new Map<string, string>();
  readonly #suffixes = new Map<string, string>();
  readonly #unread = new Map<string, string>();
  readonly #computedImports = new Map<string, string>();
  /** The classes that a setting names, and their bases, with the setting's file. */
  readonly #loadedBy = new Map<Unit, string>();

  constructor(
    private readonly survey: Survey,
    private readonly units: Units,
    private readonly exports: Exports,
  ) {
    const declared = new Set(units.declarations.map(({ symbol }) => hashText(wordOf(symbol.name))));
    for (const { path, words } of survey.others)
      for (const word of words) if (declared.has(word) && !this.#namedIn.has(word)) this.#namedIn.set(word, path);
    for (const { file, prefixes, suffixes } of survey.sources) {
      const { family, path, isTest } = file.info;
      for (const piece of prefixes) this.#prefixes.set(`${family} ${piece}`, path);
      for (const piece of suffixes) this.#suffixes.set(`${family} ${piece}`, path);
      if (!isTest && file.symbols.moduleOutline.imports.some(({ form }) => form === 'computed'))
        this.#computedImports.set(family, path);
    }
    for (const { path, reason } of survey.snapshot.status.skipped) {
      const family = dialectOf(path, () => undefined)?.language.name;
      if (family !== undefined && reason !== 'minified') this.#unread.set(family, path);
    }
    this.#findLoadedClasses();
  }

  /** The strongest. For a member it holds only as far as its type is in use. */
  on(unit: Unit): Claim | undefined {
    return this.#certain(unit) ?? this.#possible(unit) ?? this.#unlikely(unit);
  }

  /** Whether the claim keeps the member's type too, as `main` and a route's handler do. */
  isEntry({ symbol: { name, decorators } }: Unit): boolean {
    return /^[mM]ain$/.test(name) || decorators.some(mayRegister);
  }

  #findLoadedClasses(): void {
    const { sources, snapshot } = this.survey;
    const namers = new Map<string, string>();
    for (const { file, dottedNames } of sources)
      for (const name of file.info.isTest ? [] : dottedNames) namers.set(name, file.info.path);
    for (const { symbol, scope } of this.units.declarations) {
      if (symbol.kind !== 'class' || scope === 'file') continue;
      // A package can pass on the class of one of its modules.
      const modules = symbol.file.path.replace(/\.\w+$/, '').split('/');
      const namer =
        modules.map((module) => namers.get(`${module}.${symbol.name}`)).find((path) => path !== undefined) ??
        this.#namedIn.get(hashText(wordOf(symbol.name)));
      if (namer === undefined) continue;
      for (const type of [symbol, ...declaredSupertypes(snapshot, symbol).map((base) => base.symbol)]) {
        const unit = this.units.around(type);
        if (unit) this.#loadedBy.set(unit, namer);
      }
    }
  }

  #certain({ symbol, owner, uses, holder }: Unit): Claim | undefined {
    const { name, kind, file, decorators, signature, visibility } = symbol;
    const isHook = CALLED_BY_NAME[file.family]?.test(name) === true;
    const isFreeHook = /^(?:_|pytest_)|main$|^init$|^LLVM/i.test(name);
    if (isHook && (owner || isFreeHook)) return certain('the language calls it');
    if (decorators.some((each) => mayRegister(each) || KEPT_ON_PURPOSE.test(each))) return certain('a decorator');
    if (MODIFIER.test(signature.slice(0, Math.max(0, signature.indexOf(name))))) return certain('a modifier');
    if (kind === 'extension') return uses.references.some(isDeclaring(holder)) ? undefined : certain('a foreign type');
    const parent = this.survey.snapshot.parentOf(symbol);
    if (parent?.kind === 'extension' && uses.bases.has(symbol.parent)) return certain('it implements a trait');
    const isOffered = visibility === 'public' || visibility === 'protected';
    return owner && isOffered && this.exports.api.has(owner) ? certain('public API') : undefined;
  }

  #possible(unit: Unit): Claim | undefined {
    const { symbol, owner, scope, uses, holder } = unit;
    const { name, kind, file, visibility } = symbol;
    const offered = this.exports.claimOn(unit);
    if (offered?.life === Life.Possible) return offered;
    const namer = scope === 'file' ? undefined : this.#namedIn.get(hashText(wordOf(name)));
    if (namer !== undefined) return possible(`its name occurs in ${namer}`);
    const builder = scope !== 'file' && HAS_COMPUTED_MEMBERS.has(file.family) ? this.#builderOf(unit) : undefined;
    if (builder !== undefined) return possible(`${builder} may compute its name`);
    if (owner) {
      const isHidden = file.family === 'go' || (visibility === 'private' && file.family !== 'python');
      if (!isHidden && this.#hasForeignBase(owner)) return possible('a base from a dependency may call it');
      const loader = visibility === 'public' ? this.#loadedBy.get(owner) : undefined;
      if (loader !== undefined) return possible(`${loader} names its class, and what loads that may call it`);
      const isImplicit = file.family === 'go' && visibility === 'public';
      return isImplicit ? possible("it may satisfy a dependency's interface") : undefined;
    }
    if (file.family === 'python' && uses.bases.has(holder) && this.#hasForeignBase(unit) && visibility === 'public')
      return possible('a base from a dependency may register it');
    if (visibility !== 'public') return undefined;
    if (file.family === 'python' && (kind === 'variable' || kind === 'constant') && !this.#isImported(unit))
      return possible('it may be a setting that is read by name');
    if (!uses.file.symbols.moduleOutline.hasReadableExports) return possible("its module's exports are computed");
    const importer = this.#isImported(unit) ? undefined : this.#computedImports.get(file.family);
    return importer === undefined ? undefined : possible(`a computed import in ${importer} may load its file`);
  }

  #unlikely(unit: Unit): Claim | undefined {
    const { symbol, owner, uses, holder, scope } = unit;
    const { file, kind, visibility } = symbol;
    const isHidden = visibility === 'private' || visibility === 'internal';
    const offered = this.exports.claimOn(unit);
    if (offered) return offered;
    if (uses.running.has(holder)) return unlikely('nothing uses it, but its initialiser runs code');
    if (uses.entangled.has(holder)) return unlikely('nothing uses it, but its lines cannot go alone');
    if (owner && !isHidden) return unlikely('nothing calls it, but a caller need not know its type');
    if (!isHidden && file.header.packageName === '' && !this.#isImported(unit))
      return unlikely('nothing imports its file, which a tool may load by name');
    if (file.family === 'python' && uses.bases.has(holder))
      return unlikely('nothing uses it, but a base can list its subclasses');
    const unread = scope === 'file' ? undefined : this.#unread.get(file.family);
    if (unread !== undefined) return unlikely(`nothing uses it, but ${unread} was not read`);
    if (PROVEN_FAMILIES.has(file.family)) return undefined;
    const isPlain = isHidden && (kind === 'function' || kind === 'method') && file.family !== 'ruby';
    // A header's static functions are for whoever includes it.
    return isPlain && !/\.(?:h\w*|inl)$/.test(file.path)
      ? undefined
      : unlikely('nothing uses it, short of reflection or macros');
  }

  #isImported({ symbol }: Unit): boolean {
    return this.units.imported.has(moduleOf(symbol.file));
  }

  #hasForeignBase(type: Unit): boolean {
    const bases = isType(type.symbol) ? declaredSupertypes(this.survey.snapshot, type.symbol) : [];
    return [type, ...bases.map(({ symbol }) => this.units.around(symbol))].some(
      (each) => each?.uses.bases.get(each.holder) === 'foreign',
    );
  }

  /** The file that builds a string from the first or last words of the name. */
  #builderOf({ symbol: { name, file } }: Unit): string | undefined {
    for (let cut = 1; cut < name.length; cut++) {
      if (name[cut - 1] !== '_' && !/[A-Z_]/.test(name.charAt(cut))) continue;
      const found =
        this.#prefixes.get(`${file.family} ${name.slice(0, cut)}`) ??
        this.#suffixes.get(`${file.family} ${name.slice(cut)}`);
      if (found !== undefined) return found;
    }
    return undefined;
  }
}

function mayRegister(decorator: string): boolean {
  return !isInert(decorator) && !WRAPPER.test(decorator);
}

function isDeclaring(holder: number): (reference: { holder: number; kind: string }) => boolean {
  return (reference) => reference.holder === holder && reference.kind === 'declares';
}
