// A seeded sample of a corpus's symbols, and what its language server calls their references. Sextant has no part in it.
import { createHash } from 'node:crypto';
import { openGo } from './go.mjs';
import { keyOf } from './language-server.mjs';
import { openPython } from './python.mjs';
import { openTypeScript } from './typescript.mjs';

const OPENERS = { typescript: openTypeScript, javascript: openTypeScript, python: openPython, go: openGo };
const CATEGORIES = ['function', 'method', 'type', 'field', 'constant'];
const SAMPLE_SIZE = 200;
const SEED = 'sextant-references';

const sorted = (texts) => [...texts].sort((a, b) => (a < b ? -1 : 1));
const isMember = ({ category }) => category === 'method' || category === 'field';
const lineOf = ({ file, line }) => `${file}:${line}`;
const nameOf = ({ file, container, name }) => `${file}#${container ?? ''}.${name}`;

/** The categories take turns, so each has an equal share until it runs out. Overloads are one symbol. */
function sampleOf(declarations) {
  const firsts = new Map(
    declarations
      .filter(({ sampled }) => sampled)
      .reverse()
      .map((each) => [nameOf(each), each]),
  );
  const lots = new Map(
    [...firsts].map(([name, each]) => [createHash('sha256').update(`${SEED} ${name}`).digest('hex'), each]),
  );
  const shuffled = sorted(lots.keys()).map((lot) => lots.get(lot));
  return CATEGORIES.flatMap((category) =>
    shuffled.filter((each) => each.category === category).map((symbol, turn) => ({ symbol, turn })),
  )
    .sort((a, b) => a.turn - b.turn)
    .slice(0, SAMPLE_SIZE)
    .map(({ symbol }) => symbol);
}

/** The server's references to the subjects, with any of `spellings` that it defines as one of them. */
async function placesFor(subjects, spellings, { server, files, aliasAt }) {
  const analysed = new Set(files);
  const places = new Map();
  const asked = new Set();
  async function ask(question) {
    if (asked.has(keyOf(question))) return;
    asked.add(keyOf(question));
    for (const place of await server.referencesTo(question)) await add(place);
  }
  async function add(place) {
    if (!analysed.has(place.file)) return;
    places.set(keyOf(place), place);
    // A server stops at some imports and exports that give the symbol a new name, so it is asked about that name too.
    const alias = aliasAt?.(place);
    if (alias) await ask(alias);
  }
  for (const subject of subjects) await ask(subject);
  for (const place of spellings) {
    if (places.has(keyOf(place))) continue;
    if ((await server.definitionsOf(place)).some((each) => asked.has(keyOf(each)))) {
      await add(place);
      await ask(place);
    }
  }
  return places;
}

async function rowFor(symbol, project) {
  const { server, declarations, relativesOf, spellingsOf, isUnjudged } = project;
  const namesakes = declarations.filter(({ name }) => name === symbol.name);
  // An interface and a constant of one name are one subject for `find_references`, and two for the server.
  const parts = namesakes.filter((each) => nameOf(each) === nameOf(symbol) && each.sampled);
  const own = new Set(parts.map(keyOf));
  // Another class's `self.name = value` declares a field, and is also a write.
  const heads = new Set([...own, ...namesakes.filter(({ assigns }) => !assigns).map(keyOf)]);
  const subjects = [...new Map(parts.map((each) => [each.category, each])).values(), ...(relativesOf?.(symbol) ?? [])];
  const places = await placesFor(subjects, isMember(symbol) ? [] : (spellingsOf?.(symbol.name) ?? []), project);
  // A server that does not find the declaration itself has not understood the question.
  if (!places.has(keyOf(symbol))) console.error(`The server does not list ${symbol.name} at ${lineOf(symbol)}.`);

  const [direct, merged, ignored] = [new Set(), new Set(), new Set([lineOf(symbol)])];
  for (const [key, place] of places) {
    if (heads.has(key) || isUnjudged?.(place)) ignored.add(lineOf(place));
    else if (!isMember(symbol)) direct.add(lineOf(place));
    else {
      const definitions = await server.definitionsOf(place);
      (definitions.some((each) => own.has(keyOf(each))) ? direct : merged).add(lineOf(place));
    }
  }
  const { file, line, name, container, category } = symbol;
  return {
    symbol: { file, line, name, container, category },
    direct: sorted(direct),
    merged: sorted(merged).filter((each) => !direct.has(each)),
    ignored: sorted(ignored).filter((each) => !direct.has(each) && !merged.has(each)),
  };
}

export async function referenceTruthOf(corpus, scratch) {
  const project = await OPENERS[corpus.language](corpus, scratch);
  try {
    const rows = [{ analysed: project.files }];
    for (const symbol of sampleOf(project.declarations)) rows.push(await rowFor(symbol, project));
    return rows;
  } finally {
    project.server.stop();
  }
}
