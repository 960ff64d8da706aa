/** Text back to bytes, in the encoding that `decodeText` read a file in. */
import { isAscii, isUtf8 } from 'node:buffer';
import { declaredEncodingOf, wideEncodingOf, WINDOWS_1252 } from '../decoding.js';

export interface Encoder {
  readonly name: string;
  /** Undefined when the encoding lacks one of the characters. */
  encode(text: string): Buffer | undefined;
}

const UTF_8: Encoder = { name: 'utf-8', encode: (text) => (/\p{Cs}/u.test(text) ? undefined : Buffer.from(text)) };

function wideEncoder(name: string): Encoder {
  const isBig = name.endsWith('be');
  const encode = (text: string): Buffer => {
    if (name.startsWith('utf-16')) return isBig ? Buffer.from(text, 'utf16le').swap16() : Buffer.from(text, 'utf16le');
    const points = Array.from(text, (character) => character.codePointAt(0) ?? 0);
    const bytes = Buffer.alloc(4 * points.length);
    for (const [at, point] of points.entries()) bytes.writeUInt32LE(point, 4 * at);
    return isBig ? bytes.swap32() : bytes;
  };
  return { name, encode };
}

function tableEncoder(name: string, makeTable: () => ReadonlyMap<string, readonly number[]>): Encoder {
  let table: ReadonlyMap<string, readonly number[]> | undefined;
  const bytesOf = (character: string): readonly number[] | undefined =>
    character < '\x80' ? [character.charCodeAt(0)] : (table ??= makeTable()).get(character);
  const encode = (text: string): Buffer | undefined => {
    const parts = Array.from(text, bytesOf);
    return parts.every((part) => part !== undefined) ? Buffer.from(parts.flat()) : undefined;
  };
  return { name, encode };
}

const HIGH_BYTES = Array.from({ length: 128 }, (_, at) => 128 + at);

function latinEncoder(name: string, from0x80: string): Encoder {
  const characterOf = (byte: number): string => from0x80[byte - 128] ?? String.fromCharCode(byte);
  return tableEncoder(name, () => new Map(HIGH_BYTES.map((byte) => [characterOf(byte), [byte]])));
}

const WINDOWS = latinEncoder('windows-1252', WINDOWS_1252);

/** Node has decoders and no encoders, so this asks a decoder about every sequence of one or two bytes. */
function declaredEncoder(label: string): Encoder | undefined {
  if (/^(?:us-)?ascii$/i.test(label)) return tableEncoder('ascii', () => new Map());
  if (/^(?:latin-?1|iso-?8859-1)$/i.test(label)) return latinEncoder('latin-1', '');
  let decoder: InstanceType<typeof TextDecoder>;
  try {
    decoder = new TextDecoder(label);
  } catch {
    return undefined;
  }
  if (decoder.encoding.startsWith('utf-')) return undefined;
  if (decoder.encoding === WINDOWS.name) return WINDOWS;
  return tableEncoder(decoder.encoding, () => {
    const table = new Map<string, number[]>();
    const add = (bytes: number[]): boolean => {
      const character = decoder.decode(Uint8Array.from(bytes));
      if (character.length !== 1 || character === '\uFFFD') return false;
      if (!table.has(character)) table.set(character, bytes);
      return true;
    };
    for (const lead of HIGH_BYTES) if (!add([lead])) for (let trail = 0x30; trail < 256; trail++) add([lead, trail]);
    return table;
  });
}

/** Gives the encoder for what replaces some lines of a file. It differs by line only where the file's does. */
export function encodersOf(bytes: Buffer): (replaced: Buffer) => Encoder {
  const wide = wideEncodingOf(bytes);
  if (wide !== undefined) return () => wideEncoder(wide);
  const isLegacy = !isUtf8(bytes);
  const label = isLegacy || isAscii(bytes) ? declaredEncodingOf(bytes) : undefined;
  const declared = label === undefined ? undefined : declaredEncoder(label);
  if (declared) return () => declared;
  return (replaced) => (isLegacy && (isAscii(replaced) || !isUtf8(replaced)) ? WINDOWS : UTF_8);
}
