/** The declarations and modules that a task's identifiers mean. */
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { MAX_NAMESAKES, preferring, type Clue } from './clue.js';
import { fileAt, type Corpus } from './corpus.js';
import type { IdentifierMention } from './mentions.js';
import { filesEndingLike } from './path-clues.js';

// A plain word in backticks, or after a variable, is as likely a keyword, an option or a dependency's.
const PLAIN_WORD = 0.3;
// A task that names an option or a stub is about the code that acts on it, more often than where it is declared.
const OPTION = 0.65;
const SIDELINED = 0.4;
// Namesakes, and the other names of a title, each lessen a name by a power this small: all of them come first.
const RIVALRY = 0.1;
// What the lines after the title count, when it names nothing and when it does.
const BODY_SHARES = [0.8, 0.5] as const;

interface Meaning {
  readonly symbols: readonly CodeSymbol[];
  readonly certainty: number;
  /** Whether it was written with its type or module, which leaves no doubt that it is this repository's. */
  readonly isQualified: boolean;
}

function standingOf(corpus: Corpus, symbol: CodeSymbol | undefined): number {
  const sideline = symbol && fileAt(corpus, symbol.file.path)?.sideline;
  if (!symbol || (sideline !== undefined && sideline !== 'test' && sideline !== 'test_support')) return SIDELINED;
  return symbol.kind === 'field' || symbol.kind === 'property' || symbol.startLine === symbol.endLine ? OPTION : 1;
}

/** `shop.db.models` is a file of Python's. */
function modulesMeantBy(corpus: Corpus, text: string): CodeSymbol[] {
  const stem = text.replaceAll('.', '/');
  const fits = text.includes('.')
    ? [`${stem}.py`, `${stem}/__init__.py`].flatMap((path) => filesEndingLike(corpus, path))
    : [];
  return fits.filter(({ isWhole, shared }) => isWhole && shared >= 2).flatMap(({ file }) => file.symbols()[0] ?? []);
}

function meaningOf(snapshot: Snapshot, corpus: Corpus, { text, isCalled }: IdentifierMention): Meaning {
  const [name = '', qualifier] = text.split('.').reverse();
  const isMain = ({ file, isTest }: CodeSymbol): boolean =>
    !isTest && fileAt(corpus, file.path)?.sideline === undefined;
  const named = snapshot
    .symbolsNamed(name)
    .filter(({ visibility, kind }) => visibility !== 'local' || kind === 'function');
  const held = named.filter(({ container }) => container.split('.').at(-1) === qualifier);
  const qualified =
    held.length > 0
      ? held
      : named.filter(({ file }) => qualifier !== undefined && file.path.split(/[./]/).includes(qualifier));
  const exact = preferring(qualified.length > 0 ? qualified : modulesMeantBy(corpus, text), isMain);
  if (exact.length > 0) return { symbols: exact, certainty: standingOf(corpus, exact[0]), isQualified: true };
  const isReachable = (symbol: CodeSymbol): boolean =>
    symbol.visibility !== 'local' && snapshot.parentOf(symbol)?.visibility !== 'local';
  const isDistinctive = /[a-z\d][A-Z]|_/.test(name) || (qualifier === undefined && (isCalled || /^[A-Z]/.test(name)));
  const symbols = [isMain, isReachable, ({ kind }: CodeSymbol): boolean => kind !== 'field'].reduce<
    readonly CodeSymbol[]
  >(preferring, named);
  return { symbols, certainty: (isDistinctive ? 1 : PLAIN_WORD) * standingOf(corpus, symbols[0]), isQualified: false };
}

export function symbolClues(snapshot: Snapshot, corpus: Corpus, identifiers: readonly IdentifierMention[]): Clue[] {
  const found = identifiers
    .map((mention) => ({ ...meaningOf(snapshot, corpus, mention), isInTitle: mention.isInTitle }))
    .map((each) => ({ ...each, fileCount: new Set(each.symbols.map(({ file }) => file)).size }))
    .filter(({ fileCount }) => fileCount > 0 && fileCount <= MAX_NAMESAKES);
  const inTitle = found.filter(({ isInTitle }) => isInTitle).length;
  // The more the rest names, as a pasted program does, the less the task is about any one of them.
  const inBody = BODY_SHARES[inTitle === 0 ? 0 : 1] / (found.length - inTitle);
  return found.flatMap(({ symbols, certainty, isInTitle, isQualified, fileCount }) => {
    const isSubject = isInTitle || (isQualified && found.length === 1);
    const strength = certainty * (isSubject ? (Math.max(inTitle, 1) * fileCount) ** -RIVALRY : inBody / fileCount);
    return symbols.map((symbol): Clue => ({
      kind: 'named_symbol',
      path: symbol.file.path,
      symbol: symbol.parent < 0 ? undefined : symbol,
      line: undefined,
      strength,
    }));
  });
}
