/**
 * From a name in a document to declarations.
 *
 * Invariant: a mention is a fact only when it cannot be English and one declaration answers to it.
 */
import { isMember, isType } from '../../../graph/hierarchy.js';
import type { CodeSymbol } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { wordsOf } from '../../../search/words.js';
import { folderOf } from '../../../workspace/paths.js';
import { lineageOf, type DocumentEntry, type Resolved, type Site } from '../model.js';
import { isIdentifierShaped, lastSegmentOf } from '../names.js';

// Among more namesakes than this, a guess is more often wrong than right.
const MAX_GUESSES = 2;
// A namesake that this many times more files use is the one that a reader would think of.
const DOMINANCE = 3;

function isNameable({ kind, visibility, isTest, file }: CodeSymbol): boolean {
  return kind !== 'module' && kind !== 'callback' && visibility !== 'local' && !isTest && !file.isVendored;
}

function isTopLevel(symbol: CodeSymbol): boolean {
  return symbol.container === '' && !isMember(symbol);
}

function isQualifiedBy({ container, file }: CodeSymbol, qualifier: string): boolean {
  const { packageName } = file.header;
  const module = file.path.replace(/(?:\/(?:__init__|index))?(?:\.d)?\.\w+$/, '').replaceAll('/', '.');
  const homes = packageName === '' ? [module] : [packageName, folderOf(file.path).replaceAll('/', '.')];
  return homes.some((home) => `.${home}${container && `.${container}`}`.endsWith(`.${qualifier}`));
}

/** `server.port` may be `ServerOptions.port`, and `django.db.Model` a class declared further down that package. */
function isSuggestedBy(symbol: CodeSymbol, qualifier: string): boolean {
  if (isTopLevel(symbol)) return `/${symbol.file.path}`.includes(`/${qualifier.replaceAll('.', '/')}/`);
  // A type that is named in full is that type or none: `JSON.stringify` is not `JsonOptions.stringify`.
  if (/^\p{Lu}/u.test(lastSegmentOf(qualifier))) return false;
  const holder = wordsOf(symbol.container);
  const words = wordsOf(lastSegmentOf(qualifier));
  return words.length > 0 && words.every((word) => holder.includes(word));
}

function preferring(symbols: CodeSymbol[], isBetter: (symbol: CodeSymbol) => boolean): CodeSymbol[] {
  const better = symbols.filter(isBetter);
  return better.length > 0 ? better : symbols;
}

export class SymbolLinks {
  readonly #named = new Map<string, CodeSymbol[]>();
  readonly #namesAround = new WeakMap<DocumentEntry, ReadonlySet<string>>();

  constructor(private readonly snapshot: Snapshot) {}

  resolve(site: Site): Resolved[] {
    const { name: written, family } = site.mention;
    const name = lastSegmentOf(written);
    const qualifier = written.slice(0, Math.max(written.length - name.length - 1, 0));
    const named = this.#declarations(name).filter(({ file }) => family === undefined || file.family === family);
    if (named.length === 0) return [];
    if (qualifier === '') return this.#bare(named, site);
    const exact = named.filter((symbol) => isQualifiedBy(symbol, qualifier));
    const [only] = exact.length === 1 ? exact : [];
    // `server.close` may be a variable's member, and `build.target` is only the end of `defaults.build.target`.
    const isTelling = /\p{Lu}|[._]/u.test(written.replace('.', ''));
    const isWhole = only && (qualifier.length >= only.container.length || this.#isOfType(only));
    if (only && isTelling && isWhole) return [{ target: { symbol: only }, isGuess: false }];
    const suggested = named.filter((symbol) => exact.includes(symbol) || isSuggestedBy(symbol, qualifier));
    return this.#guesses(suggested, site);
  }

  #isOfType(symbol: CodeSymbol): boolean {
    const parent = this.snapshot.parentOf(symbol);
    return symbol.kind === 'method'
      ? parent?.kind !== 'variable' && parent?.kind !== 'constant'
      : !!parent && isType(parent);
  }

  /** One of each qualified name in a file, since an interface and a constant there are one thing to a reader. */
  #declarations(name: string): CodeSymbol[] {
    let symbols = this.#named.get(name);
    if (!symbols) {
      const all = this.snapshot.symbolsNamed(name).filter(isNameable);
      const seen = new Set<string>();
      symbols = all.filter(({ file, qualifiedName }) => seen.size < seen.add(`${file.path}#${qualifiedName}`).size);
      this.#named.set(name, symbols);
    }
    return symbols;
  }

  #bare(named: CodeSymbol[], site: Site): Resolved[] {
    const { kind, name, isCall } = site.mention;
    const ofNamedType = named.filter((symbol) => this.#isHolderNamed(symbol, site.entry));
    const topLevel = named.filter(isTopLevel);
    const exported = topLevel.filter(({ visibility }) => visibility === 'public');
    if (!isIdentifierShaped(name)) {
      const isSubject = isCall === true || site.entry.name === name;
      const isTypeName = /^\p{Lu}\p{Ll}/u.test(name);
      const plausible = exported.filter(
        (symbol) => (isSubject && symbol.kind === 'function') || (isTypeName && isType(symbol)),
      );
      return this.#guesses(plausible.length > 0 ? plausible : ofNamedType, site);
    }
    // An example makes up names of its own, and prose has names of products: `GitHub`, `macOS`.
    const isLoose = kind === 'block' || (kind === 'word' && !isCall && /^\p{Lu}[^_]*$|OS$/u.test(name));
    // The keys of an object are named after things that are declared elsewhere.
    const declared = named.filter(
      (symbol) => isTopLevel(symbol) || this.#isOfType(symbol) || ofNamedType.includes(symbol),
    );
    const candidates = isLoose ? [...exported, ...ofNamedType] : declared;
    const [only] = named.length === 1 ? candidates : [];
    if (!only) return this.#guesses(candidates, site);
    // A lone field or private function often takes its name from some other program.
    const isCertain = isTopLevel(only)
      ? only.visibility === 'public' && (!(isLoose && kind === 'word') || site.entry.name === name)
      : only.kind === 'method' || ofNamedType.length > 0;
    return [{ target: { symbol: only }, isGuess: !isCertain }];
  }

  #isHolderNamed({ container }: CodeSymbol, entry: DocumentEntry): boolean {
    if (container === '') return false;
    let names = this.#namesAround.get(entry);
    if (!names) {
      const inCode = entry.mentions.filter(({ kind }) => kind === 'span' || kind === 'block');
      const written = [...inCode, ...lineageOf(entry)].flatMap(({ name }) => name.split(/[^\p{L}\d_$]+/u));
      const spans = new Set(entry.mentions.filter(({ kind }) => kind === 'span').map(({ name }) => name));
      names = new Set(written.filter((name) => isIdentifierShaped(name) || (spans.has(name) && /^\p{Lu}/u.test(name))));
      this.#namesAround.set(entry, names);
    }
    return names.has(lastSegmentOf(container));
  }

  #guesses(candidates: CodeSymbol[], { entry }: Site): Resolved[] {
    const folder = `${folderOf(entry.file.path)}/`;
    let best = preferring(candidates, (symbol) => this.#isHolderNamed(symbol, entry));
    best = preferring(best, ({ file }) => file.path.startsWith(folder));
    best = preferring(best, ({ file }) => !file.isGenerated);
    best = preferring(best, (symbol) => isTopLevel(symbol) && symbol.visibility === 'public');
    best = preferring(best, (symbol) => this.#isOfType(symbol));
    const ranked = best.map((symbol) => ({ symbol, uses: this.snapshot.referringFileCount(symbol) }));
    const [first, second] = ranked.toSorted((a, b) => b.uses - a.uses);
    if (first && second && first.uses >= DOMINANCE * Math.max(second.uses, 1)) best = [first.symbol];
    return best.length > MAX_GUESSES ? [] : best.map((symbol) => ({ target: { symbol }, isGuess: true }));
  }
}
