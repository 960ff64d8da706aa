/** What documents and earlier changes say about a subject. It is evidence, and allows no edit. */
import type { Project } from '../../../indexer/derived/project.js';
import type { ProgressListener } from '../../../indexer/progress.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { intentsThatChanged } from '../../../records/intents.js';
import { documentsOf, type Use } from '../../documents/documents.js';
import { recordsOf } from '../../records.js';
import { intentOf, type ChangedSymbol, type Intent, type Outcome } from '../intents.js';
import type { Basis } from './basis.js';
import { declarationsOf, type Subject } from './subject.js';

export interface FinishedIntent extends Intent {
  readonly outcome: Outcome;
}

export interface LostSymbol {
  readonly intent: Intent;
  readonly symbol: ChangedSymbol;
}

/** A document that has changed since the run is left out, since its text is no longer the run's. */
export async function docAnchorsOf(
  project: Project,
  { snapshot, drift }: Basis,
  subject: Subject,
  report: ProgressListener,
): Promise<Use[]> {
  const documents = await documentsOf(project, snapshot, report);
  const drifted = new Set(drift.map(({ path }) => path));
  const symbols = declarationsOf(snapshot, subject).filter(({ isTest, parent }) => !isTest || parent < 0);
  const uses = symbols.flatMap((symbol) => documents.entriesMentioning(symbol));
  const seen = new Set<string>();
  return uses
    .sort((a, b) => Number(a.isGuess) - Number(b.isGuess))
    .filter(({ entry }) => !drifted.has(entry.file.path) && seen.size < seen.add(entry.id).size);
}

/** Those that changed the subject's files, the newest first. */
export async function earlierIntentsOf(project: Project, { files }: Subject): Promise<FinishedIntent[]> {
  const records = recordsOf(project);
  const rows = await records.read((db) => intentsThatChanged(db, records.scope, files));
  return rows.map(intentOf).filter((intent): intent is FinishedIntent => intent.outcome !== undefined);
}

/** The symbols of the subject's files that the latest intent to touch them left in place, and that are not there. */
export function lostSymbolsOf(
  snapshot: Snapshot,
  { files }: Subject,
  earlier: readonly FinishedIntent[],
): LostSymbol[] {
  const seen = new Set<string>();
  return earlier
    .flatMap((intent) => intent.outcome.symbols.map((symbol) => ({ intent, symbol })))
    .filter(
      ({ symbol: { file, name } }) =>
        name !== '' && files.includes(file) && seen.size < seen.add(`${file}\0${name}`).size,
    )
    .filter(
      ({ symbol: { file, name, status } }) =>
        status !== 'removed' && !snapshot.symbolsIn(file).some(({ qualifiedName }) => qualifiedName === name),
    );
}
