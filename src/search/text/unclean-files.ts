/**
 * Which files ripgrep would misread: Latin-1, UTF-16, lone CRs and the like.
 *
 * Finding them takes longer than a search, so the result is kept for as long as an index can say what has changed.
 */
import { join } from 'node:path';
import type { FileStamp } from '../../workspace/listing.js';
import { baseNameOf, childOf, pathWithin } from '../../workspace/paths.js';
import type { Reach } from './model.js';
import { listUnclean } from './ripgrep.js';
import { formOf, type Form } from './text-file.js';

/** Has no clean file. */
export type Forms = ReadonlyMap<string, Form>;

/** Every file of a repository that is not ignored. A stamp is a new object whenever its file may have changed. */
export interface KnownFiles {
  readonly entries: ReadonlyMap<string, FileStamp>;
  readonly revision: number;
}

interface Survey extends KnownFiles {
  readonly forms: Forms;
}

const MAX_KEPT_FOLDERS = 8;
// More changed files than this are quicker to check with ripgrep.
const MAX_RECHECKED_FILES = 100;

export async function surveyForms(reach: Reach, signal: AbortSignal | undefined): Promise<Forms> {
  const paths = reach.only === undefined ? await listUnclean(reach, signal) : [reach.only];
  const forms = paths.map((path) => [path, formOf(join(reach.folder, path))] as const);
  return new Map(forms.filter(([, form]) => form !== 'clean'));
}

export class KeptSurveys {
  /** By folder, the least recently used first. */
  readonly #surveys = new Map<string, Survey>();

  constructor(private readonly root: string) {}

  /** `reach` is a whole folder of the repository, without its ignored files. */
  async formsIn(reach: Reach, known: KnownFiles, signal: AbortSignal | undefined): Promise<Forms> {
    const { folder } = reach;
    let survey = this.#surveys.get(folder);
    if (survey?.revision !== known.revision) {
      // Copied first, so that a file that is saved during the survey is checked again.
      const seen = { entries: new Map(known.entries), revision: known.revision };
      const forms = survey && this.#stillHolds(survey, seen, folder) ? survey.forms : await surveyForms(reach, signal);
      survey = { ...seen, forms };
    }
    this.#surveys.delete(folder);
    this.#surveys.set(folder, survey);
    for (const oldest of [...this.#surveys.keys()].slice(0, -MAX_KEPT_FOLDERS)) this.#surveys.delete(oldest);
    return survey.forms;
  }

  #stillHolds({ entries, forms }: Survey, now: KnownFiles, folder: string): boolean {
    const prefix = childOf(pathWithin(this.root, folder) ?? '', '');
    const changed = [...now.entries].flatMap(([path, stamp]) => (entries.get(path) === stamp ? [] : path));
    const removed = [...entries.keys()].filter((path) => !now.entries.has(path));
    const formBefore = (path: string): Form => forms.get(path.slice(prefix.length)) ?? 'clean';
    const isInside = (path: string): boolean => path.startsWith(prefix);
    return (
      changed.length <= MAX_RECHECKED_FILES &&
      ![...changed, ...removed].some((path) => baseNameOf(path) === '.gitignore') &&
      removed.filter(isInside).every((path) => formBefore(path) === 'clean') &&
      changed.filter(isInside).every((path) => formBefore(path) === formOf(join(this.root, path)))
    );
  }
}
