/** Reads a file's declarations off the graph and its text. */
import { groupedBy } from '../../facts/grouping.js';
import { hashPair, hashText } from '../../facts/hash.js';
import { isCallKind, type CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { holderOf } from '../change/symbol-changes.js';
import { OPEN_PARENTHESIS, Shape, tokensOf, type Tokens } from '../clones/tokens.js';
import type { Declaration } from './declaration.js';

const WORD_SAMPLES = 24;
const CHARACTERS_A_TOKEN = 4;
const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
const [CLOSE_PARENTHESIS, LESS] = [')', '<'].map((character) => character.charCodeAt(0));
// A move changes who may see a declaration, and the keyword that opens it says nothing of what it does.
const NO_MODIFIER =
  /\b(?:export|default|public|private|protected|internal|pub|function|def|func|fun|fn|const|let|var)\b|\([^)]*\)|[\w:.<>]*[:.]$/g;
const SELF = new Set(['this', 'self', 'cls'].map((word) => hashText(word)));

/** Negative for a dependency's function, of which only the name is known. */
export function calleeKeyOf(locator: string, isExternal = false): number {
  return isExternal ? -hashText(locator) : hashText(locator);
}

/** Sixty bits, since thirty would collide among the declarations of a large repository. */
function hashOf(...lists: readonly (readonly number[])[]): string {
  let [first, second] = [1, 2];
  for (const list of lists)
    for (const value of list) {
      first = hashPair(first, value);
      second = hashPair(value, second);
    }
  return first.toString(36).padStart(6, '0') + second.toString(36).padStart(6, '0');
}

/** Formatters disagree on the parentheses of `(x) =>`. */
function withBareParameters(tokens: Tokens): Tokens {
  const { shapes } = tokens;
  const opens = (at: number): boolean =>
    shapes[at] === OPEN_PARENTHESIS && shapes[at + 2] === CLOSE_PARENTHESIS && shapes[at + 3] === Shape.Arrow;
  if (!shapes.includes(Shape.Arrow)) return tokens;
  const kept = (list: readonly number[]): number[] => list.filter((_, at) => !opens(at) && !opens(at - 2));
  return { ...tokens, shapes: kept(shapes), texts: kept(tokens.texts), lines: kept(tokens.lines) };
}

/**
 * A local, a field or a member of something else may merely share the name, and is left alone by a rename.
 * `recursions` are the lines on which the symbol refers to itself.
 */
function withoutName({ shapes, texts, lines }: Tokens, symbol: CodeSymbol, recursions: ReadonlySet<number>): number[] {
  const own = hashText(symbol.name);
  const isNamed = (at: number): boolean =>
    texts[at] === own && (shapes[at - 1] !== Shape.Member || SELF.has(texts[at - 2] ?? 0));
  const isItself = (at: number): boolean =>
    at === 0 || shapes[at + 1] === OPEN_PARENTHESIS || recursions.has(lines[at] as number);
  const hasNamesake =
    (symbol.kind === 'function' || symbol.kind === 'method') &&
    texts.some((_, at) => isNamed(at) && !isItself(at) && shapes[at + 1] !== LESS);
  return texts.map((text, at) => (isNamed(at) && (!hasNamesake || isItself(at)) ? 0 : text));
}

/** What stands before the name in its signature, and what after. */
function aroundName({ signature, name }: CodeSymbol): readonly [string, string] {
  const isWordAt = (at: number): boolean => /[\w$]/.test(signature[at] ?? '');
  for (let at = signature.indexOf(name); at >= 0 && name !== ''; at = signature.indexOf(name, at + 1))
    if (!isWordAt(at - 1) && !isWordAt(at + name.length))
      return [signature.slice(0, at), signature.slice(at + name.length)];
  return ['', signature];
}

function sketchOf(texts: readonly number[]): string {
  const words = [...new Set(texts)].filter((text) => text > 0);
  if (words.length === 0) return '';
  let sketch = '';
  for (let sample = 1; sample <= WORD_SAMPLES; sample++) {
    let least = Infinity;
    for (const word of words) least = Math.min(least, hashPair(sample, word));
    sketch += DIGITS[least % DIGITS.length] as string;
  }
  return sketch;
}

function shortHashOf(text: string): string {
  return text === '' ? '' : hashText(text.replace(/[\s'"]+|,\s*(?=[)\]}>])/g, '')).toString(36);
}

type Fingerprints = Pick<Declaration, 'size' | 'code' | 'shape' | 'words' | 'signature' | 'decorators'>;

function fingerprintsOf(lines: readonly string[], symbol: CodeSymbol, recursions: ReadonlySet<number>): Fingerprints {
  if (symbol.parent < 0) {
    // A word stands for about two tokens, and a file needs no more than a rough size.
    const size = 2 * lines.reduce((sum, line) => sum + (line.match(/\w+/g)?.length ?? 0), 0);
    const code = symbol.file.hash.slice(0, 12);
    return { size, code, shape: code, words: '', signature: '', decorators: '' };
  }
  const tokens = withBareParameters(tokensOf(lines, symbol));
  const texts = withoutName(tokens, symbol, recursions);
  const [head, tail] = aroundName(symbol);
  const signature = head + tail;
  return {
    // A constant's long text is one token, and tells it from others as well as many would.
    size: Math.max(tokens.shapes.length, Math.floor(signature.length / CHARACTERS_A_TOKEN)),
    code: hashOf(tokens.shapes, texts),
    shape: hashOf(tokens.shapes),
    words: sketchOf(texts),
    signature: shortHashOf(signature),
    decorators: shortHashOf(symbol.decorators.join() + head.replace(NO_MODIFIER, '').trim()),
  };
}

/** The file itself comes first. Locals and callbacks are part of what holds them. */
export function declarationsIn(snapshot: Snapshot, path: string): Declaration[] {
  const lines = snapshot.linesOf(path);
  const sites = [...snapshot.edgesIn(path), ...snapshot.externalIn(path)].filter(({ kind }) => isCallKind(kind));
  const sitesOf = groupedBy(sites, ({ source }) => holderOf(snapshot, source));
  const recursionsOf = groupedBy(
    snapshot.edgesIn(path).filter(({ source, target }) => holderOf(snapshot, source) === target),
    ({ target }) => target,
  );
  return snapshot
    .symbolsIn(path)
    .filter((symbol) => holderOf(snapshot, symbol) === symbol)
    .map((symbol) => {
      const parent = snapshot.parentOf(symbol);
      const calls = (sitesOf.get(symbol) ?? []).flatMap((site) => {
        if (!('target' in site)) return calleeKeyOf(site.name, true);
        const callee = holderOf(snapshot, site.target);
        return callee === symbol ? [] : calleeKeyOf(callee.id);
      });
      return {
        locator: symbol.id,
        path,
        name: symbol.parent < 0 ? path.slice(path.lastIndexOf('/') + 1) : symbol.name,
        kind: symbol.kind,
        family: symbol.file.family,
        holder: parent ? holderOf(snapshot, parent).id : '',
        ...fingerprintsOf(lines, symbol, new Set(recursionsOf.get(symbol)?.map(({ line }) => line))),
        calls: [...new Set(calls)].sort((a, b) => a - b),
      };
    });
}
