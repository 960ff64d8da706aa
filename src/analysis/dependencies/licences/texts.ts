/** Tells the common licences by their text. */
import { joined } from './expressions.js';

export const LICENCE_FILE = /^(?:(?:mit-|un)?licen[sc]e|copying)(?:[-_.](?!go$|[jt]s$|py$|rs$)[\w.-]+)?$/i;

// These name other licences in their terms, so only the title counts.
const TITLE_LENGTH = 400;
const TITLES: readonly (readonly [RegExp, string])[] = [
  [/gnu affero general public license version 3/, 'AGPL-3.0'],
  [/gnu lesser general public license version 3/, 'LGPL-3.0'],
  [/gnu lesser general public license version 2 1/, 'LGPL-2.1'],
  [/gnu library general public license version 2/, 'LGPL-2.0'],
  [/gnu general public license version 3/, 'GPL-3.0'],
  [/gnu general public license version 2/, 'GPL-2.0'],
  [/mozilla public license (?:version |v )?2 0/, 'MPL-2.0'],
  [/eclipse public license v 2 0/, 'EPL-2.0'],
  [/eclipse public license v 1 0/, 'EPL-1.0'],
  [/server side public license/, 'SSPL-1.0'],
  [/business source license/, 'BUSL-1.1'],
  [/elastic license 2 0/, 'Elastic-2.0'],
  [/cc0 1 0 universal/, 'CC0-1.0'],
];
const BSD = 'redistribution and use in source and binary forms';
// One file may hold several of these.
const GRANTS: readonly (readonly [RegExp, string])[] = [
  [/apache license version 2 0/, 'Apache-2.0'],
  [/free of charge to any person obtaining a copy of this software .{0,90}without restriction/, 'MIT'],
  [/distribute this software for any purpose with or without fee is hereby granted provided/, 'ISC'],
  [/distribute this software for any purpose with or without fee is hereby granted the software/, '0BSD'],
  [/free and unencumbered software released into the public domain/, 'Unlicense'],
  [/boost software license version 1 0/, 'BSL-1.0'],
  [/altered source versions must be plainly marked/, 'Zlib'],
];
// A rider takes back what a familiar text grants, and copyleft further down covers some part of the package.
const RIDER = /commons clause|good not evil|non ?commercial (?:use|purposes) only|general public license/;

export function licenceOfText(text: string): string | undefined {
  const words = text.toLowerCase().replace(/[^a-z\d]+/g, ' ');
  const title = words.slice(0, TITLE_LENGTH);
  const [titled] = TITLES.map(([pattern, id]) => ({ id, at: title.search(pattern) }))
    .filter(({ at }) => at >= 0)
    .sort((left, right) => left.at - right.at);
  if (titled) return titled.id;
  if (RIDER.test(words)) return undefined;
  const found = GRANTS.filter(([pattern]) => pattern.test(words)).map(([, id]) => id);
  if (words.includes(BSD)) {
    const clauses = words.includes('all advertising materials') ? 4 : words.includes('endorse or promote') ? 3 : 2;
    found.push(`BSD-${clauses}-Clause`);
  }
  return found.length > 0 ? joined(found, 'AND') : undefined;
}
