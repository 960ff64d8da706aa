/** Durable facts about a subject: the first memory lane, anchors of contract mode, and conflicts with the code. */
import type { Anchor } from '../../../analysis/control/context/contracts.js';
import { qualnameOf } from '../../../analysis/control/context/qualnames.js';
import { declarationsOf } from '../../../analysis/control/context/subject.js';
import { rememberedAbout, type Remembered } from '../../memory/in-other-tools.js';
import { factRow, isFlagged } from '../../memory/reports/rows.js';
import { collection, notAvailable, type Collection, type Entry, type Question } from './model.js';

const asked = new WeakMap<Question, Promise<Remembered | string>>();

/** Ids and flags are those of the working tree, since the permanent ids must not be matched against an older run. */
function remembered(question: Question): Promise<Remembered | string> {
  const { context, basis, subject } = question;
  const symbols = declarationsOf(basis.snapshot, subject).flatMap(({ id }) => context.snapshot.symbolWithId(id) ?? []);
  const found = asked.get(question) ?? rememberedAbout(context, { symbols, files: [...subject.wholeFiles] });
  asked.set(question, found);
  return found;
}

async function factsOf(question: Question): Promise<Remembered['facts']> {
  const found = await remembered(question);
  return typeof found === 'string' ? [] : found.facts;
}

export async function factLane(question: Question): Promise<Collection[]> {
  if (!question.request.facets.includes('memory')) return [];
  const found = question.context.caller.switchedOff.has('memory')
    ? 'memory is switched off'
    : await remembered(question);
  if (typeof found === 'string') return [notAvailable('memory', 'records', found)];
  return [{ ...collection('memory', 'records', found.facts, factRow), isCapped: found.isCapped }];
}

export async function memoryAnchors(question: Question): Promise<Anchor[]> {
  const ids = new Set((await factsOf(question)).flatMap(({ symbols }) => symbols.map(({ id }) => id)));
  return [...ids]
    .flatMap((id) => question.basis.snapshot.symbolWithId(id) ?? [])
    .map((symbol) => ({
      kind: 'memory',
      name: qualnameOf(symbol),
      members: { symbols: [symbol] },
      tests: [],
      missing: [],
    }));
}

export async function flaggedFacts(question: Question): Promise<Entry[]> {
  return (await factsOf(question)).filter(isFlagged).map(factRow);
}
