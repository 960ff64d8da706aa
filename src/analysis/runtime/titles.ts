/** Finds a JavaScript test by its title, which runners join to those of its suites in different ways. */
import { groupedBy } from '../../facts/grouping.js';
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { TestCase } from './formats/junit.js';

interface Pattern {
  readonly symbol: CodeSymbol;
  /** The fixed text, with anything between each two. */
  readonly pieces: readonly string[];
  readonly length: number;
}

// A template's expression, a placeholder of `each`, or the mark of a title that was cut.
const VARYING = /\$\{[^}]*\}+|%[sdifjopO#$]|\$[\w#][\w.]*|(?:\u2026|\.\.\.)$/g;
const ANYTHING = '\0';

function normalized(title: string): string {
  // Node 20 escapes a quotation mark twice.
  return ` ${title} `
    .replaceAll('&quot;', '"')
    .replace(/\s[>\u203A](?=\s)/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The fullest spelling first. */
function spellingsOf({ suites, className, name }: TestCase): string[] {
  const chains = suites.map((_, start) => [...suites.slice(start), name].join(' '));
  // Jest's suite is named for the first `describe` of its file, whichever the case is in.
  return (className === name ? [name] : [...chains, `${className} ${name}`, name]).map(normalized);
}

function matches({ pieces }: Pattern, title: string): boolean {
  const [first = '', last = ''] = [pieces[0], pieces.at(-1)];
  if (!title.startsWith(first) || !title.endsWith(last)) return false;
  let end = first.length;
  for (const piece of pieces.slice(1, -1)) {
    const start = title.indexOf(piece, end);
    if (start < 0) return false;
    end = start + piece.length;
  }
  return end <= title.length - last.length;
}

export class Titles {
  readonly #tests: readonly CodeSymbol[];
  readonly #exact: ReadonlyMap<string, readonly CodeSymbol[]>;
  #patterns: readonly Pattern[] | undefined;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly paths: readonly string[],
  ) {
    // A hook has no title.
    this.#tests = paths.flatMap((path) =>
      snapshot.symbolsIn(path).filter(({ kind, signature }) => kind === 'test' && !signature.endsWith('()')),
    );
    this.#exact = groupedBy(this.#tests, (symbol) => this.#titleOf(symbol, ({ name }) => name));
  }

  /** All that fit equally well. */
  find(testCase: TestCase): readonly CodeSymbol[] {
    const spellings = spellingsOf(testCase);
    for (const spelling of spellings) {
      const found = this.#exact.get(spelling);
      if (found) return this.#withoutSuites(found);
    }
    this.#patterns ??= this.#makePatterns();
    const fitting = this.#patterns.filter((pattern) => spellings.some((spelling) => matches(pattern, spelling)));
    return fitting.filter(({ length }) => length === fitting[0]?.length).map(({ symbol }) => symbol);
  }

  #withoutSuites(symbols: readonly CodeSymbol[]): readonly CodeSymbol[] {
    const tests = symbols.filter(({ signature }) => !/^[fx]?(?:describe|suite|context)\b/.test(signature));
    return tests.length > 0 ? tests : symbols;
  }

  #titleOf(symbol: CodeSymbol, spell: (symbol: CodeSymbol) => string): string {
    const titles: string[] = [];
    for (let each: CodeSymbol | undefined = symbol; each; each = this.snapshot.parentOf(each))
      if (each.kind === 'test') titles.unshift(spell(each));
    return normalized(titles.join(' '));
  }

  /** A test whose title is a variable is named for that variable. */
  #isComputed({ name, file, line }: CodeSymbol): boolean {
    if (!/^[\w$.]+$/.test(name)) return false;
    const text = this.snapshot
      .linesOf(file.path)
      .slice(line - 1, line + 1)
      .join(' ');
    return text.includes(`${name},`) && !['"', "'", '`'].some((quote) => text.includes(`${quote}${name}${quote}`));
  }

  /** The most specific first. One with no fixed text would fit any file's test, so it needs its file named. */
  #makePatterns(): Pattern[] {
    const spell = (symbol: CodeSymbol): string =>
      this.#isComputed(symbol) ? ANYTHING : symbol.name.replace(VARYING, ANYTHING).replaceAll('%%', '%');
    return this.#withoutSuites(this.#tests)
      .map((symbol) => {
        const pieces = this.#titleOf(symbol, spell).split(ANYTHING);
        return { symbol, pieces, length: pieces.join('').trim().length };
      })
      .filter(({ pieces, length }) => pieces.length > 1 && (length > 0 || this.paths.length === 1))
      .sort((a, b) => b.length - a.length);
  }
}
