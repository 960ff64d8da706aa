/** Reads a file's declarations off the graph and its text. */
import { groupedBy } from '../../facts/grouping.js';
import { hashPair, hashText } from '../../facts/hash.js';
import { isCallKind, type CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { holderOf } from '../change/symbol-changes.js';
import { Shape, tokensOf, type Tokens } from '../clones/tokens.js';
import type { Declaration } from './declaration.js';

const WORD_SAMPLES = 24;
const CHARACTERS_A_TOKEN = 4;
const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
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

/** A member of something else may merely share the name, and is left alone by a rename. */
function withoutName({ shapes, texts }: Tokens, name: string): number[] {
  const own = hashText(name);
  const isForeign = (at: number): boolean => shapes[at - 1] === Shape.Member && !SELF.has(texts[at - 2] ?? 0);
  return texts.map((text, at) => (text === own && !isForeign(at) ? 0 : text));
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
  return text === '' ? '' : hashText(text.replace(/\s+|,\s*(?=[)\]}>])/g, '')).toString(36);
}

type Fingerprints = Pick<Declaration, 'size' | 'code' | 'shape' | 'words' | 'signature' | 'decorators'>;

function fingerprintsOf(lines: readonly string[], symbol: CodeSymbol): Fingerprints {
  if (symbol.parent < 0) {
    // A word stands for about two tokens, and a file needs no more than a rough size.
    const size = 2 * lines.reduce((sum, line) => sum + (line.match(/\w+/g)?.length ?? 0), 0);
    const code = symbol.file.hash.slice(0, 12);
    return { size, code, shape: code, words: '', signature: '', decorators: '' };
  }
  const tokens = tokensOf(lines, symbol);
  const texts = withoutName(tokens, symbol.name);
  const signature = symbol.signature.replace(symbol.name, '');
  return {
    // A constant's long text is one token, and tells it from others as well as many would.
    size: Math.max(tokens.shapes.length, Math.floor(signature.length / CHARACTERS_A_TOKEN)),
    code: hashOf(tokens.shapes, texts),
    shape: hashOf(tokens.shapes),
    words: sketchOf(texts),
    signature: shortHashOf(signature),
    decorators: shortHashOf(symbol.decorators.join()),
  };
}

/** The file itself comes first. Locals and callbacks are part of what holds them. */
export function declarationsIn(snapshot: Snapshot, path: string): Declaration[] {
  const lines = snapshot.linesOf(path);
  const sites = [...snapshot.edgesIn(path), ...snapshot.externalIn(path)].filter(({ kind }) => isCallKind(kind));
  const sitesOf = groupedBy(sites, ({ source }) => holderOf(snapshot, source));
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
        ...fingerprintsOf(lines, symbol),
        calls: [...new Set(calls)].sort((a, b) => a - b),
      };
    });
}
