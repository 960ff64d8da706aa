// A made-up memory with the statistics of a real one: words follow Zipf's law, and a few entities are in many facts.
const VOCABULARY = 20_000;
const ENTITIES_A_FACT = 0.5;
const NOTE_SHARE = 0.15;
const SYLLABLES = 'ba do fi gu ka lo mi nu pa ro si tu va wo xi zu bra clo dri flu'.split(' ');
const COMMON = 'service user cache request config error test data client build'.split(' ');
const TYPES = ['Service', 'Concept', 'Person', 'Decision', 'Library', ''];
const PREDICATES = ['DEPENDS_ON', 'USES', 'OWNED_BY', 'CAUSED_BY', 'PREFERS', 'REPLACED_BY', 'CONFIGURED_IN'];

export function randomOf(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return (((state ^ (state >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
}

/** From 0 to below `size`, with a chance of about one over its rank. */
const zipf = (random, size) => Math.floor((size + 1) ** random()) - 1;

function wordAt(rank) {
  if (rank < COMMON.length) return COMMON[rank];
  let word = '';
  for (let rest = rank + SYLLABLES.length; rest > 0; rest = Math.floor(rest / SYLLABLES.length))
    word += SYLLABLES[rest % SYLLABLES.length];
  return word;
}

const wordsOf = (random, count) => Array.from({ length: count }, () => wordAt(zipf(random, VOCABULARY))).join(' ');

/** `count` distinct triples, and questions of each kind about them. */
export function memoryOf(count, questionsAKind) {
  const random = randomOf(7);
  const unique = new Set();
  while (unique.size < count * ENTITIES_A_FACT) unique.add(wordsOf(random, 1 + Math.floor(random() * 3)));
  const names = [...unique];
  const anyName = () => names[Math.floor(random() * names.length)];
  const triples = new Map();
  while (triples.size < count) {
    const at = Math.floor(random() * names.length);
    const [predicate, object] =
      random() < NOTE_SHARE
        ? ['HAS_NOTE', wordsOf(random, 8)]
        : [PREDICATES[zipf(random, PREDICATES.length)], names[zipf(random, names.length)]];
    const triple = { subject: names[at], subject_type: TYPES[at % TYPES.length], predicate, object };
    triples.set(`${at} ${predicate} ${object}`, triple);
  }
  const all = [...triples.values()];
  const times = (make) => Array.from({ length: questionsAKind }, (_, at) => make(at));
  const questions = {
    'an exact name': times((at) => all[at * 97].subject),
    'a sentence': times(() => `why does ${anyName()} fail when ${wordsOf(random, 4)} changes`),
    'very common words': times((at) => [...COMMON.slice(at % 10), ...COMMON].slice(0, 6).join(' ')),
    'a hub': times((at) => names[at % 3]),
  };
  return { triples: all, questions };
}

const wordVectors = new Map();

/** Stands for a model: texts that share words are close. */
export function vectorOf(text, size) {
  const sum = new Float32Array(size);
  for (const word of text.toLowerCase().match(/[a-z]+/g) ?? []) {
    if (!wordVectors.has(word)) {
      const random = randomOf(Buffer.from(word).reduce((hash, byte) => Math.imul(hash, 31) + byte, 1));
      wordVectors.set(
        word,
        sum.map(() => random() - 0.5),
      );
    }
    const own = wordVectors.get(word);
    for (let at = 0; at < size; at++) sum[at] += own[at];
  }
  return sum;
}
