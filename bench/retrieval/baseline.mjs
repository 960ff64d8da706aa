// The ranker to beat. It shares no code with the product, so that a change there cannot move it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SOURCE, sourceFiles } from './source-files.mjs';

const STOP = new Set(
  `a an and are as at be been but by can could did do does for from had has have how i if in into is it
  its me my no not of on or our should so such than that the their them then there these they this to was we were what when
  where which while who why will with would you your`.split(/\s+/),
);

// Light stemmer: parse, parses, parsed and parsing all become "pars".
function stem(word) {
  if (word.length < 4) return word;
  return word
    .replace(/ie[sd]$/, 'y')
    .replace(/([^su])s$/, '$1')
    .replace(/(?<=.{3})(ing|ed|e)$/, '')
    .replace(/(?<=.{2})([^aeiouls])\1$/, '$1');
}

const splits = new Map();
function split(identifier) {
  if (!splits.has(identifier)) {
    const parts = (identifier.match(/[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*/g) ?? []).map((part) => part.toLowerCase());
    if (parts.length > 1) parts.push(parts.join(''));
    splits.set(identifier, parts.filter((part) => part.length > 1 && !STOP.has(part)).map(stem));
  }
  return splits.get(identifier);
}

/** Search terms of a text: each identifier whole, plus its camelCase and snake_case parts. */
function terms(text) {
  const list = [];
  for (const identifier of text.match(/[A-Za-z_]\w*/g) ?? []) for (const term of split(identifier)) list.push(term);
  return list;
}

function count(list) {
  const counts = new Map();
  for (const item of list) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** File-level BM25 (k1 1.2, b 0.75) over contents, plus the same over path terms. */
export function bm25(root) {
  const docs = sourceFiles(root).map((file) => {
    const fields = [readFileSync(join(root, file), 'utf8'), file.replace(SOURCE, '')].map(terms);
    return { file, fields: fields.map((list) => ({ counts: count(list), length: list.length })) };
  });
  const meanLength = [0, 1].map((f) => docs.reduce((sum, doc) => sum + doc.fields[f].length, 0) / docs.length);
  return (text) => {
    const scores = new Map();
    for (const [term, repeats] of count(terms(text))) {
      for (const f of [0, 1]) {
        const hits = docs.filter((doc) => doc.fields[f].counts.has(term));
        const weight = (1 + Math.log(repeats)) * Math.log(1 + (docs.length - hits.length + 0.5) / (hits.length + 0.5));
        for (const { file, fields } of hits) {
          const tf = fields[f].counts.get(term);
          const gain = (weight * tf * 2.2) / (tf + 1.2 * (0.25 + (0.75 * fields[f].length) / meanLength[f]));
          scores.set(file, (scores.get(file) ?? 0) + gain);
        }
      }
    }
    return [...scores].sort((a, b) => b[1] - a[1]).map(([file]) => file);
  };
}
