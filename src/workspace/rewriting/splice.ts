/**
 * Changes lines of a file in its own bytes.
 *
 * Invariant: a line that does not change keeps its bytes and its line end, and the result decodes to the text meant.
 */
import { decodeText } from '../decoding.js';
import { InputError } from '../input-error.js';
import { encodersOf, type Encoder } from './encoders.js';
import type { LineChange } from './line-changes.js';

interface Line {
  readonly body: Buffer;
  /** Empty for the last. */
  readonly end: Buffer;
}

const NOTHING: Buffer = Buffer.alloc(0);

/** The byte order mark, the lines, and the Ctrl-Z of DOS or the odd byte that is not part of the text. */
function partsOf(bytes: Buffer, encoder: Encoder): { head: Buffer; lines: Line[]; tail: Buffer } {
  const [cr = NOTHING, lf = NOTHING, stop = NOTHING] = ['\r', '\n', '\x1A'].map((each) => encoder.encode(each));
  const width = lf.length;
  const mark = (width > 1 && encoder.encode('\uFEFF')) || Buffer.from('\uFEFF');
  const has = (part: Buffer, at: number): boolean => part.every((byte, offset) => bytes[at + offset] === byte);
  let first = 0;
  while (has(mark, first)) first += mark.length;
  let last = bytes.length - (bytes.length % width);
  if (has(stop, last - width)) last -= width;

  const lines: Line[] = [];
  let start = first;
  for (let at = first; at < last; at += width) {
    const isReturn = has(cr, at);
    if (!isReturn && !has(lf, at)) continue;
    const next = at + (isReturn && has(lf, at + width) ? 2 : 1) * width;
    lines.push({ body: bytes.subarray(start, at), end: bytes.subarray(at, next) });
    start = next;
    at = next - width;
  }
  lines.push({ body: bytes.subarray(start, last), end: NOTHING });
  return { head: bytes.subarray(0, first), lines, tail: bytes.subarray(last) };
}

/** `meant` is the decoded text with the changes made. Throws `InputError` when the file's encoding cannot hold it. */
export function spliceLines(path: string, bytes: Buffer, changes: readonly LineChange[], meant: string): Buffer {
  const encoderFor = encodersOf(bytes);
  const { head, lines, tail } = partsOf(bytes, encoderFor(NOTHING));
  const refuse = (problem: string): never => {
    throw new InputError('unencodable', `${path} ${problem}; change the replacement, or save the file as UTF-8.`);
  };
  const blocks: Line[][] = [];
  let done = 0;
  for (const { at, removed, added } of changes) {
    const old = lines.slice(at, at + removed.length);
    const encoder = encoderFor(Buffer.concat(old.map(({ body }) => body)));
    const lineOf = (text: string, position: number): Line => {
      const body = encoder.encode(text);
      const lacking = body ? undefined : Array.from(text).find((character) => !encoder.encode(character));
      // A new line ends as the one that it replaces did, or as the one before it.
      const model = position === added.length - 1 ? old.at(-1) : (old[position] ?? old.at(-1));
      return {
        body: body ?? refuse(`is saved as ${encoder.name}, which has no "${lacking}"`),
        end: model?.end ?? NOTHING,
      };
    };
    blocks.push(lines.slice(done, at), added.map(lineOf));
    done = at + removed.length;
  }
  const result = [...blocks, lines.slice(done)].flat();
  let usual = lines[0]?.end.length ? lines[0].end : (encoderFor(NOTHING).encode('\n') ?? NOTHING);
  const parts = result.flatMap(({ body, end }, position) => {
    if (end.length > 0) usual = end;
    return position === result.length - 1 ? [body] : [body, usual];
  });
  const spliced = Buffer.concat([head, ...parts, tail]);
  return decodeText(spliced) === meant ? spliced : refuse('would not read back as it was written');
}
