/** From what a package says of its licence to an SPDX expression. */
import correct from 'spdx-correct';
import parse from 'spdx-expression-parse';

export type Expression = parse.Info;

export const PROPRIETARY = 'LicenseRef-proprietary';
/** Python's classifiers do not say which BSD licence they mean. */
export const SOME_BSD = 'LicenseRef-BSD';

const MAX_STATEMENT_LENGTH = 300;
// Names that the corrector does not know, or gets wrong.
const NAMES: readonly (readonly [RegExp, string])[] = [
  [/^(?:unlicensed|(?:other\/)?proprietary(?: licen[sc]e)?)$/i, PROPRIETARY],
  [/^bsd(?: licen[sc]e)?$/i, SOME_BSD],
  [/^(?:new|modified|3-clause) bsd(?: licen[sc]e)?$/i, 'BSD-3-Clause'],
  [/^(?:the )?apache software licen[sc]e(?:,? (?:version )?2\.0)?$/i, 'Apache-2.0'],
  [/^python software foundation licen[sc]e$/i, 'PSF-2.0'],
  [/^eclipse public licen[sc]e\W+(?:v|version)?\W*([12])\.0$/i, 'EPL-$1.0'],
  [/^.*\(LGPLv2\)$/, 'LGPL-2.0-only'],
  [/^(?:.*\()?([AL]?GPL)v([23])\+\)?$/, '$1-$2.0-or-later'],
  [/^(?:.*\()?([AL]?GPL)v([23])\)?$/, '$1-$2.0-only'],
];

export function parseExpression(text: string): Expression | undefined {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}

/** The corrector guesses freely: it finds MIT in "limited", and gives a bare "GPL" a version. Only respellings are kept. */
function respelled(name: string): string | undefined {
  const known = NAMES.find(([pattern]) => pattern.test(name));
  if (known) return name.replace(...known);
  if (parseExpression(name)) return name;
  const id = name === '' ? null : correct(name, { upgrade: false });
  if (id === null) return undefined;
  const wordsOf = (text: string): string[] =>
    (text.toLowerCase().match(/[a-z]+|[1-9]\d*/g) ?? []).filter(
      (word) => !/^(?:the|licen[sc]e|version|v|gnu|clause)$/.test(word),
    );
  // As in "Mozilla Public License 2.0 (MPL 2.0)".
  const spellings = [name, ...(/^([^()]+)\(([^()]+)\)$/.exec(name)?.slice(1) ?? [])];
  return spellings.some((each) => wordsOf(each).sort().join() === wordsOf(id).sort().join()) ? id : undefined;
}

/** Undefined for a statement that names no licence, or does not say which. */
export function expressionOf(stated: string): string | undefined {
  const text = stated.trim();
  if (text.length > MAX_STATEMENT_LENGTH) return undefined;
  const whole = respelled(text);
  if (whole !== undefined) return whole;
  // Old crates write `MIT/Apache-2.0`, and Composer `(MIT or GPL-2.0)`.
  const parts = text
    .replace(/^\(([^()]*)\)$/, '$1')
    .replaceAll('/', ' OR ')
    .split(/ (or|and) /i)
    .map((part, index) => (index % 2 === 1 ? part.toUpperCase() : respelled(part.trim())));
  return parts.includes(undefined) ? undefined : parts.join(' ');
}

/** Several statements that all apply, or among which the user chooses. */
export function joined(expressions: readonly string[], conjunction: 'AND' | 'OR'): string {
  const distinct = [...new Set(expressions)];
  return distinct.map((each) => (distinct.length > 1 && / /.test(each) ? `(${each})` : each)).join(` ${conjunction} `);
}
