/** The `memory` block: facts, tests, documents and earlier changes, each in a lane of its own. */
import { docAnchorsOf, earlierIntentsOf, type FinishedIntent } from '../../../analysis/control/context/memory.js';
import { declarationsOf } from '../../../analysis/control/context/subject.js';
import type { Use } from '../../../analysis/documents/documents.js';
import { recordsOf } from '../../../analysis/records.js';
import { testsReaching } from '../../../analysis/tests/selection.js';
import { isRecordsProblem } from '../../../records/problems.js';
import type { Row } from '../../../toolkit/report.js';
import { clipped, someOf, tagsOf } from '../../../toolkit/wording.js';
import { quotedText } from '../stored-text.js';
import { testEntry } from './entries.js';
import { factLane } from './memory-facts.js';
import { collection, ifAsked, notAvailable, type Collection, type Entry, type Question } from './model.js';
import { ruleAnchors } from './rule-anchors.js';

const BLOCK = 'memory';
const MAX_NAMED_FILES = 5;

/** Or why they cannot be read, which should not cost the rest of the answer. */
export async function earlierIntents({ context, subject }: Question): Promise<FinishedIntent[] | string> {
  try {
    return await earlierIntentsOf(context.project, subject);
  } catch (error) {
    if (isRecordsProblem(error)) return error.message;
    throw error;
  }
}

function docEntry({ entry, mention, isGuess }: Use): Entry {
  const [title, name] = [clipped(entry.name, 80), clipped(mention.name, 80)];
  return {
    text: `${entry.file.path}:${mention.line} ${JSON.stringify(title)} names ${name}${tagsOf(isGuess ? ['guess'] : [])}`,
    data: {
      id: entry.id,
      path: entry.file.path,
      line: mention.line,
      title,
      names: name,
      ...(isGuess && { is_guess: true }),
    },
  };
}

function intentEntry(
  { id, description, finishedAt = '', outcome }: FinishedIntent,
  verb: string,
  paths: readonly string[],
): Entry {
  return {
    text: `${id} ${finishedAt.slice(0, 10)} ${outcome.verdict} ${quotedText(description)} ${verb} ${someOf(paths, MAX_NAMED_FILES)}`,
    data: {
      intent_id: id,
      description: clipped(description, 200),
      finished_at: finishedAt,
      verdict: outcome.verdict,
      files: paths.slice(0, MAX_NAMED_FILES),
      file_count: paths.length,
    },
  };
}

function pathsOf({ outcome }: FinishedIntent, standings: readonly string[]): string[] {
  return outcome.files.filter(({ standing }) => standings.includes(standing)).map(({ path }) => path);
}

/** A trajectory is any earlier change to these files. An experience is one that went beyond what it had declared. */
async function intentLanes(question: Question): Promise<Collection[]> {
  if (!question.request.facets.includes('memory')) return [];
  const earlier = await earlierIntents(question);
  if (typeof earlier === 'string')
    return ['trajectories', 'experiences'].map((key) => notAvailable(BLOCK, key, earlier));
  const beyond = ['violation', 'unexpected'];
  const strayed = earlier.filter((intent) => pathsOf(intent, beyond).length > 0);
  return [
    collection(BLOCK, 'trajectories', earlier, (intent) =>
      intentEntry(intent, 'changed', pathsOf(intent, ['in_scope', 'related', ...beyond])),
    ),
    collection(BLOCK, 'experiences', strayed, (intent) => intentEntry(intent, 'strayed into', pathsOf(intent, beyond))),
  ];
}

/** Only where there are some. Their flags are of the working tree, as those of facts are. */
async function annotationLane({ request, context, basis, subject }: Question): Promise<Collection[]> {
  if (!request.facets.includes('memory') || !recordsOf(context.project).exist()) return [];
  const { recordRows } = await import('../../identity/symbol-parts.js');
  const symbols = declarationsOf(basis.snapshot, subject).flatMap(({ id }) => context.snapshot.symbolWithId(id) ?? []);
  const rows = await recordRows(context, symbols);
  if (typeof rows === 'string') return [notAvailable(BLOCK, 'annotations', rows)];
  const entryOf = ({ text, data }: Row): Entry => ({ text: text.replaceAll('\n', ';'), data: data as Entry['data'] });
  return rows.length > 0 ? [collection(BLOCK, 'annotations', rows, entryOf)] : [];
}

export async function memoryLanes(question: Question): Promise<Collection[]> {
  const { request, context, basis, subject } = question;
  const docs = request.facets.includes('docs')
    ? await context.wait((report) => docAnchorsOf(context.project, basis, subject, report))
    : [];
  const rules = await ruleAnchors(question);
  const anchors = [...rules.entries, ...docs.map(docEntry)];
  return [
    ...(await factLane(question)),
    ...(await annotationLane(question)),
    ...ifAsked(question, 'tests', () => {
      const { tests, isCapped } = testsReaching(basis.snapshot, declarationsOf(basis.snapshot, subject));
      return { ...collection(BLOCK, 'test_anchors', tests, (test) => testEntry(question, test)), isCapped };
    }),
    ...ifAsked(question, 'docs', () => collection(BLOCK, 'doc_anchors', anchors, (anchor) => anchor)),
    ...(rules.gap ? [notAvailable(BLOCK, 'linked_rules', rules.gap)] : []),
    ...(await intentLanes(question)),
  ];
}
