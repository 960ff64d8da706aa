/** Bytes to text, however the file was saved. */
import { isUtf8 } from 'node:buffer';

// Binary formats give themselves away in their header.
const SAMPLE_SIZE = 4096;

// Windows-1252 from 0x80 to 0x9F, where it differs from Latin-1. Node 20's own decoder gets these wrong.
export const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ';

// Not white space, nor the escape of a terminal's colours.
// oxlint-disable-next-line no-control-regex
const CONTROL_CHARACTER = /[\0-\x08\x0E-\x1A\x1C-\x1F]/g;

const CODING_DECLARATION = /^(?:.*\r?\n)?[ \t]*#.*?coding[:=][ \t]*([\w.-]+)/;

function decodeUtf16(bytes: Buffer, order: 'little' | 'big'): string {
  const whole = bytes.subarray(0, bytes.length - (bytes.length % 2));
  return (order === 'little' ? whole : Buffer.from(whole).swap16()).toString('utf16le');
}

function decodeUtf32(bytes: Buffer, order: 'little' | 'big'): string | undefined {
  let text = '';
  for (let offset = 0; offset + 4 <= bytes.length; offset += 4) {
    const codePoint = order === 'little' ? bytes.readUInt32LE(offset) : bytes.readUInt32BE(offset);
    if (codePoint > 0x10ffff) return undefined;
    text += String.fromCodePoint(codePoint);
  }
  return text;
}

/** Code is mostly ASCII, so UTF-16 without a mark has zeros on one side of its byte pairs. */
function evidentUtf16Order(sample: Buffer): 'little' | 'big' | undefined {
  const pairs = sample.length >> 1;
  let first = 0;
  let second = 0;
  for (let pair = 0; pair < pairs; pair++) {
    if (sample[2 * pair] === 0) first++;
    if (sample[2 * pair + 1] === 0) second++;
  }
  if (Math.max(first, second) < pairs / 3 || Math.min(first, second) > pairs / 20) return undefined;
  return second > first ? 'little' : 'big';
}

/** The encoding that a Python file names in its first two lines, as `TextDecoder` spells it. */
export function declaredEncodingOf(bytes: Buffer): string | undefined {
  const label = CODING_DECLARATION.exec(bytes.toString('latin1', 0, 400))?.[1];
  return label?.replace(/_/g, '-').replace(/^cp932$/i, 'shift-jis');
}

/** Undefined also when the fallback reads it as well. */
function decodeAsDeclared(bytes: Buffer): string | undefined {
  const label = declaredEncodingOf(bytes);
  if (label === undefined) return undefined;
  try {
    const decoder = new TextDecoder(label, { fatal: true });
    return decoder.encoding === 'windows-1252' ? undefined : decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

/** Line by line, so that one pasted Latin-1 comment does not garble the UTF-8 names around it. */
function decodeLegacy(bytes: Buffer): string {
  return bytes.toString('latin1').replace(/[^\r\n]+/g, (line) => {
    const lineBytes = Buffer.from(line, 'latin1');
    if (isUtf8(lineBytes)) return lineBytes.toString('utf8');
    return line.replace(/[\x80-\x9F]/g, (character) => WINDOWS_1252.charAt(character.charCodeAt(0) - 0x80));
  });
}

/** Undefined for a file whose ASCII takes one byte a character. */
export function wideEncodingOf(bytes: Buffer): `utf-${16 | 32}${'le' | 'be'}` | undefined {
  const mark = bytes.toString('hex', 0, 4);
  if (mark === 'fffe0000') return 'utf-32le';
  if (mark === '0000feff') return 'utf-32be';
  if (mark.startsWith('fffe')) return 'utf-16le';
  if (mark.startsWith('feff')) return 'utf-16be';
  const sample = bytes.subarray(0, SAMPLE_SIZE);
  const order = sample.includes(0) ? evidentUtf16Order(sample) : undefined;
  return order && (order === 'little' ? 'utf-16le' : 'utf-16be');
}

function decode(bytes: Buffer): string | undefined {
  const wide = wideEncodingOf(bytes);
  if (wide)
    return (wide.startsWith('utf-32') ? decodeUtf32 : decodeUtf16)(bytes, wide.endsWith('le') ? 'little' : 'big');
  if (isUtf8(bytes)) return bytes.toString('utf8');
  if (bytes.subarray(0, SAMPLE_SIZE).includes(0)) return undefined;
  return decodeAsDeclared(bytes) ?? decodeLegacy(bytes.toString('hex', 0, 3) === 'efbbbf' ? bytes.subarray(3) : bytes);
}

/** A stray control character, even a NUL in a string literal, does not make source binary. */
function looksBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_SIZE);
  const controls = sample.match(CONTROL_CHARACTER)?.length ?? 0;
  return controls > sample.length / 16 || sample.includes('\0\0');
}

/** As `decodeText`, but a carriage return stays. In a diff, it may belong to the line that is quoted. */
export function decodeKeepingLineEnds(bytes: Uint8Array): string | undefined {
  let text = decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength));
  if (text === undefined) return undefined;
  // DOS tools end a file with Ctrl-Z.
  if (text.endsWith('\x1A')) text = text.slice(0, -1);
  if (looksBinary(text)) return undefined;
  while (text.startsWith('\uFEFF')) text = text.slice(1);
  return text;
}

/** The text without a byte order mark and with LF line ends; undefined when the bytes are binary. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const text = decodeKeepingLineEnds(bytes);
  return text?.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}
