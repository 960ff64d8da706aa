import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { parse as parseToml, stringify } from 'smol-toml';
import { expect, test } from 'vitest';
import { withoutValue } from '../../src/surfaces/install/addition.js';
import { edit } from '../../src/surfaces/install/formats/format.js';
import { JSONC } from '../../src/surfaces/install/formats/jsonc.js';
import { TOML } from '../../src/surfaces/install/formats/toml.js';

const SEEDED = { seed: 1, numRuns: 400 };
const PATH = ['servers', 'sextant'];
const awkward = fc.string({ unit: fc.constantFrom(...'a "\'\\#/*,[]{}=.$&é\n\t\x7f'.split('')), maxLength: 8 });
const entries = fc.record({ command: awkward, args: fc.array(awkward, { maxLength: 4 }) });
const others = fc.dictionary(awkward, entries, { maxKeys: 3 });

test('JSON with comments between any two tokens takes, changes and loses an entry, and keeps every comment', () => {
  const gaps = fc.array(fc.constantFrom('', '', ' ', '\n', '\n\t', ' // note, }\n', '/* note, " */'), { minLength: 1 });
  fc.assert(
    fc.property(others, gaps, fc.boolean(), entries, entries, (servers, between, hasCommas, first, second) => {
      const tokens = JSON.stringify({ servers, z: 1 }).match(/"(?:[^"\\]|\\.)*"|./g)!;
      const comma = (at: number) => (hasCommas && tokens[at] === '}' && tokens[at - 1] !== '{' ? ',' : '');
      const text = tokens.map((token, at) => comma(at) + between[at % between.length] + token).join('');
      const changed = edit(JSONC, edit(JSONC, text, PATH, first), PATH, second);
      expect(parse(changed)).toEqual({ servers: { ...servers, sextant: second }, z: 1 });
      const left = withoutValue(JSONC, changed, PATH);
      expect({ servers: {}, ...parse(left) }).toEqual({ servers, z: 1 });
      expect(left.match(/note/g)).toEqual(text.match(/note/g));
    }),
    SEEDED,
  );
});

test('TOML takes, changes and loses an entry, whatever the strings hold', () => {
  fc.assert(
    fc.property(others, entries, entries, (servers, first, second) => {
      const text = stringify({ z: 1, servers });
      const changed = edit(TOML, edit(TOML, text, PATH, first), PATH, second);
      expect(parseToml(changed)).toEqual({ z: 1, servers: { ...servers, sextant: second } });
      expect({ servers: {}, ...parseToml(withoutValue(TOML, changed, PATH)) }).toEqual({ z: 1, servers });
    }),
    SEEDED,
  );
});

test('of a key that JSON has twice, the last is changed and both are removed', () => {
  const text = '{"servers": {"sextant": 1, "docs": 2, "sextant": 3}}';
  expect(edit(JSONC, text, PATH, 4)).toBe('{"servers": {"sextant": 1, "docs": 2, "sextant": 4}}');
  expect(withoutValue(JSONC, text, PATH)).toBe('{"servers": {"docs": 2}}');
});
