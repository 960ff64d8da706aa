/** Damages good input in small ways, since input that is wholly random fails at its first byte and tries nothing. */
import fc from 'fast-check';

/** SEXTANT_FUZZ=50 runs fifty times as many cases, from another seed. */
const EFFORT = Number(process.env.SEXTANT_FUZZ ?? 1);
export const runs = (numRuns: number) => ({ seed: EFFORT, numRuns: numRuns * EFFORT, endOnFailure: EFFORT > 1 });

const TOKENS = [
  ...'{}[]()<>"\'`\\/:,;=#@*&|-+%$!?.~ \t\n\r\0'.split(''),
  ...'null true [] {} "" -1 0 1e999 99999999999999999999 NaN'.split(' '),
  ...'__proto__ constructor ../.. \uFEFF \ud83d 😀 <!-- {{ ${ /* ---\n &a *a'.split(' '),
];
const WORD = /"[^"\n]*"|[\w.-]+/g;

const edit = fc.record({
  kind: fc.constantFrom(
    'insert',
    'delete',
    'replace word',
    'replace word',
    'drop line',
    'repeat line',
    'move line',
    'cut',
  ),
  // The generator's own numbers lean toward the ends, which would leave the middle of a file alone.
  at: fc.noBias(fc.nat()),
  other: fc.noBias(fc.nat()),
  token: fc.constantFrom(...TOKENS),
});

function applied(text: string, { kind, at, other, token }) {
  const [place, lines] = [at % (text.length + 1), text.split('\n')];
  const line = at % lines.length;
  if (kind === 'insert') return text.slice(0, place) + token + text.slice(place);
  if (kind === 'delete') return text.slice(0, place) + text.slice(place + 1 + (other % 20));
  if (kind === 'cut') return text.slice(0, place);
  if (kind === 'drop line') return lines.toSpliced(line, 1).join('\n');
  if (kind === 'repeat line') return lines.toSpliced(line, 0, lines[line]).join('\n');
  if (kind === 'move line')
    return lines
      .toSpliced(line, 1)
      .toSpliced(other % lines.length, 0, lines[line])
      .join('\n');
  const words = [...text.matchAll(WORD)];
  const word = words[at % words.length];
  return word ? text.slice(0, word.index) + token + text.slice(word.index + word[0].length) : token;
}

export function mutationsOf(text: string) {
  return fc.array(edit, { minLength: 1, maxLength: 4 }).map((edits) => edits.reduce(applied, text));
}

/** Flips a bit, sets a byte, zeroes a stretch or cuts the file short. It aims at bytes in use, not at padding. */
export function damageTo(whole: Uint8Array) {
  const used = [...whole.keys()].filter((at) => whole[at] || whole[at - 1] || whole[at + 1]);
  const blow = fc.record({
    kind: fc.constantFrom('flip', 'flip', 'flip', 'set', 'set', 'zero', 'cut'),
    at: fc.noBias(fc.nat(used.length - 1)).map((nth) => used[nth]),
    value: fc.noBias(fc.nat(255)),
  });
  return fc.array(blow, { minLength: 1, maxLength: 2 }).map((blows) =>
    blows.reduce((bytes, { kind, at, value }) => {
      if (kind === 'cut') return bytes.subarray(0, at);
      if (kind === 'zero') return bytes.fill(0, at, at + value);
      return bytes.fill(kind === 'set' ? value : bytes[at] ^ (1 << (value % 8)), at, at + 1);
    }, Uint8Array.from(whole)),
  );
}

/** One of the files, damaged. */
export function damagedAmong<File extends { text: string }>(files: readonly File[]) {
  return fc
    .noBias(fc.constantFrom(...files))
    .chain((file) => mutationsOf(file.text).map((text) => ({ ...file, text })));
}
