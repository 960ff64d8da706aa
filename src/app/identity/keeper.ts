/** Keeps permanent ids up with the files, in a server. A rename is matched by its code, so each edit should be seen apart. */
import { recordsOf } from '../../analysis/records.js';
import type { FileSet } from '../../graph/file-set.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { logStackIfDebugging } from '../errors.js';

// Out of the way of the questions that follow an edit, and well before the next edit.
const QUIET_MS = 1000;

export class IdentityKeeper {
  #files: WeakRef<FileSet> | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly inspect: (work: (context: ToolContext) => Promise<void>) => Promise<void>) {}

  /** Call it with the files of each snapshot. */
  notice(project: Project, files: FileSet): void {
    if (files === this.#files?.deref() || !recordsOf(project).exist()) return;
    this.#files = new WeakRef(files);
    if (this.#timer) this.#timer.refresh();
    else this.#timer = setTimeout(() => void this.inspect(keepIdentities).catch(logStackIfDebugging), QUIET_MS).unref();
  }

  close(): void {
    clearTimeout(this.#timer);
  }
}

/** It does nothing where no ids have been given out. */
export async function keepIdentities({ project, snapshot }: Pick<ToolContext, 'project' | 'snapshot'>): Promise<void> {
  if (!recordsOf(project).exist()) return;
  const { baselineFor, isTracked } = await import('../../analysis/identity/sync.js');
  if (await isTracked(project)) await baselineFor(project, snapshot);
}
