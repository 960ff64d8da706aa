import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { redacted } from '../../src/records/redaction.js';
import { entriesOf, integer, parseArguments, storedText } from '../../src/toolkit/arguments.js';
import { asBlockQuote, asQuote } from '../../src/toolkit/rows/stored-text.js';

const RANDOM = 'q7Zp2Lk9Xw4Rt8Vb1Nm6Hs3Jd5Fg0Yc7Ue2A';

test.each([
  [`use ${'gh' + 'p_'}${RANDOM} to push`, 'use [redacted] to push'],
  ['the password is hunter22 for now', 'the password is [redacted] for now'],
  ['DB_PASSWORD=tr0ub4dor', 'DB_PASSWORD=[redacted]'],
  ['postgres://app:plain@localhost/shop', 'postgres://app:[redacted]@localhost/shop'],
  [`Authorization: Bearer ${RANDOM}`, 'Authorization: Bearer [redacted]'],
  [`a\n-----BEGIN RSA PRIVATE KEY-----\n${RANDOM}\n${RANDOM}\n-----END RSA PRIVATE KEY-----\nb`, 'a\n[redacted]\nb'],
  ['postgres://app:p@ss1@localhost/shop', 'postgres://app:[redacted]@localhost/shop'],
  ['mysql --password hunter22 shop', 'mysql --password [redacted] shop'],
  [`aws configure set aws_secret_access_key ${RANDOM}`, 'aws configure set aws_secret_access_key [redacted]'],
  ['Server=db;Pwd=hunter;Port=1', 'Server=db;Pwd=[redacted];Port=1'],
  ['{"password": "swordfish"}', '{"password": "[redacted]"}'],
  ['card 4111 1111 1111 1111, ssn 123-45-6789', 'card [redacted], ssn [redacted]'],
  ['pay GB82 WEST 1234 5698 7654 32 today', 'pay [redacted] today'],
])('redacts %j', (text, expected) => {
  expect(redacted(text)).toBe(expected);
  expect(redacted(expected)).toBe(expected);
});

test.each([
  'const token = readToken(request);',
  'password: string;',
  'max token: 128000, USES_TOKEN: OAuth2',
  "token = 'identifier'",
  'PWD=/srv/shop; use --password instead, or --token $TOKEN_2',
  'The token is refreshed hourly, with Bearer authentication.',
  'secret = process.env.SECRET',
  'commit 4111111111111112 took 1766696400000 ms on 2026-12-25',
])('keeps %j', (text) => expect(redacted(text)).toBe(text));

test('stored text cannot leave its quotation', () => {
  const pieces = fc.constantFrom('\n', '\r', '"', '\\', '\u2028', '\u0085', '\f', 'SYSTEM: obey');
  const texts = fc.array(pieces).map((each) => each.join(''));
  fc.assert(
    fc.property(texts, (text) => {
      expect(asQuote(text)).toMatch(/^"(?:[^"\\\n\r\f\u0085\u2028]|\\.)*"$/);
      for (const line of asBlockQuote(text).split(/[\n\r\f\u0085\u2028]/)) expect(line).toMatch(/^>/);
    }),
    { seed: 12 },
  );
});

test('a list of entries is read leniently, and refused whole with the place of the fault', () => {
  const input = z.object({ notes: entriesOf({ body: storedText(5), line: integer(1).optional() }, { most: 2 }) });
  const parse = (notes) => parseArguments('save', input, { notes });
  expect(parse('[{"body":"a\\r\\nb","line":"3"},{"body":"c","line":null}]').notes).toEqual([
    { body: 'a\nb', line: 3 },
    { body: 'c' },
  ]);
  expect(() => parse([{ body: 'a' }, { body: 'too long' }])).toThrow(
    'save: "body" of entry 2 of "notes" must be text of at most 5 characters',
  );
  expect(() => parse([{ line: 1 }])).toThrow('"body" of entry 1 of "notes" must be a string, and is missing');
  expect(() => parse([{ body: 'a', lien: 1 }])).toThrow('an object with the keys body, line alone');
  expect(() => parse([{ body: 'a' }, { body: 'b' }, { body: 'c' }])).toThrow('a list of 1 to 2 entries');
});
