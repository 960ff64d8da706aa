// Questions for callers, each with what a right answer must mention.
import { readRows } from '../accuracy/rows.mjs';
import { callTruthFrom } from '../accuracy/score-calls.mjs';
import { seededOrder } from './statistics.mjs';

// Few enough that no tool cuts its answer short at its default limit.
const MAX_SITES = 8;

export function isRight({ mentions }, answer) {
  return mentions.every((text) => answer.includes(text));
}

export function checkAnswer({ tool }, question, answer) {
  if (isRight(question, answer)) return;
  const expected = question.mentions.join(', ');
  throw new Error(`${tool.name} should name ${expected} for the callers of ${question.symbol}, but said:\n${answer}`);
}

/** Functions that the compiler saw called from another file. An answer must name every file with a call. */
export function questionsFromTruth(corpus, count) {
  const { decls, sites } = callTruthFrom(readRows(corpus.truth.calls));
  const callsTo = decls.map(() => []);
  for (const site of sites) if (site.verdict === 'resolved') for (const id of site.targets) callsTo[id].push(site);
  const usable = new Map();
  for (const { decl, kind, name, file } of decls.filter(Boolean)) {
    const files = [...new Set(callsTo[decl].map((site) => site.file))];
    if (kind === 'function' && callsTo[decl].length <= MAX_SITES && files.some((each) => each !== file))
      usable.set(name, files);
  }
  // One peer matches parts of names, and would be made to answer for several symbols at once.
  const names = decls.map(({ name }) => name.toLowerCase());
  const isDistinct = (symbol) => names.filter((name) => name.includes(symbol.toLowerCase())).length === 1;
  const questions = [];
  for (const symbol of seededOrder([...usable.keys()]))
    if (questions.length < count && isDistinct(symbol)) questions.push({ symbol, mentions: usable.get(symbol) });
  return questions;
}
