/**
 * Lays a document's occurrences over the text that its file has now.
 *
 * Invariant: a document that does not fit is rejected whole, since nothing says which of its parts still hold.
 */
import type { NamePlace } from '../compiler.js';
import type { Occurrence, PositionEncoding, ScipDocument } from './read.js';

export interface Mention extends NamePlace {
  readonly symbol: string;
  readonly isDefinition: boolean;
}

const WORD = /^#?[\p{ID_Continue}$]+$/u;
const TWO_WORD_CHARACTERS = /^[\p{ID_Continue}$]{2}$/u;
// These name a class or a constructor without spelling it.
const KEYWORDS = new Set(['super', 'this', 'constructor', 'default', 'cls', 'self']);
// The last descriptor of a symbol: `name.`, `name#`, `name().`, `name:`, `(name)` or `[name]`, perhaps in backticks.
const LAST_NAME = /(?:`((?:[^`]|``)+)`|([^\s`/#.:!()[\]]+))(?:\([^()]*\)\.|[#.:!)\]])$/u;

export function isLocalSymbol(symbol: string): boolean {
  return symbol.startsWith('local ');
}

/** False when the symbol has another name than the one written. A local or a module has none to compare. */
function spellsItsSymbol({ name, symbol }: Mention): boolean {
  const match = isLocalSymbol(symbol) ? null : LAST_NAME.exec(symbol);
  // An accessor may be `<get>name`, a constructor `<constructor>`, and a property `name0`.
  const own = (match?.[1] ?? match?.[2])?.replace(/^<\w+>/, '');
  return !own || KEYWORDS.has(name) || own === name || (own.startsWith(name) && /^\d+$/.test(own.slice(name.length)));
}

/** In UTF-16 units. It is -1 past the end of the line, or inside a character. */
function offsetIn(line: string, position: number, encoding: PositionEncoding): number {
  if (encoding === 'utf16' || Buffer.byteLength(line) === line.length) return position <= line.length ? position : -1;
  let [offset, counted] = [0, 0];
  for (const character of line) {
    if (counted >= position) break;
    counted += encoding === 'utf8' ? Buffer.byteLength(character) : 1;
    offset += character.length;
  }
  return counted === position ? offset : -1;
}

function mentionsIn(
  lines: readonly string[],
  occurrences: readonly Occurrence[],
  encoding: PositionEncoding,
): Mention[] | undefined {
  const mentions: Mention[] = [];
  for (const { line, start, end, symbol, isDefinition } of occurrences) {
    if (start === end) continue;
    const text = lines[line] ?? '';
    const [from, to] = [offsetIn(text, start, encoding), offsetIn(text, end, encoding)];
    const cutsWord = (at: number): boolean => at > 0 && TWO_WORD_CHARACTERS.test(text.slice(at - 1, at + 1));
    if (from < 0 || to < from || cutsWord(from) || cutsWord(to)) return undefined;
    const name = text.slice(from, to);
    if (name.trim() !== name) return undefined;
    if (!WORD.test(name)) continue;
    const mention = { line: line + 1, column: from + 1, name, symbol, isDefinition };
    if (isDefinition && !spellsItsSymbol(mention)) return undefined;
    mentions.push(mention);
  }
  return withoutDoubts(mentions, lines);
}

/**
 * A name that is not its symbol's is an alias, or an edit of the same length. It is kept where it is called and the
 * file declares that alias. A method that is called by another name rejects the document.
 */
function withoutDoubts(mentions: readonly Mention[], lines: readonly string[]): Mention[] | undefined {
  const isCalled = ({ line, column, name }: Mention): boolean => lines[line - 1]?.[column - 1 + name.length] === '(';
  // A module may export a function under any name, but a type's member has only its own.
  const isMethod = ({ line, column, symbol }: Mention): boolean =>
    lines[line - 1]?.[column - 2] === '.' && symbol.includes('#');
  const spelling = ({ name, symbol }: Mention): string => `${name} ${symbol}`;
  const aliases = new Set(mentions.filter((mention) => !isCalled(mention)).map(spelling));
  const kept: Mention[] = [];
  for (const mention of mentions) {
    if (spellsItsSymbol(mention) || (isCalled(mention) && aliases.has(spelling(mention)))) kept.push(mention);
    else if (isCalled(mention) && isMethod(mention)) return undefined;
  }
  return kept;
}

/** Undefined when the file has changed since the document was made. `text` has LF line ends. */
export function align(document: ScipDocument, text: string): Mention[] | undefined {
  if (document.text !== undefined && document.text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n') !== text)
    return undefined;
  const lines = text.split('\n');
  // Older indexers do not say how they count.
  for (const encoding of document.encoding ? [document.encoding] : (['utf16', 'utf8', 'utf32'] as const)) {
    const mentions = mentionsIn(lines, document.occurrences, encoding);
    if (mentions) return mentions;
  }
  return undefined;
}
