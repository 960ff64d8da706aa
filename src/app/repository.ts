/** The library's repository: a session whose own root must exist. */
import { Session } from './session.js';
import type { OpenOptions, Repository } from './types.js';

/** Rejects with `InputError` when there is no usable root. Nothing is indexed until it is asked for. */
export async function openRepository(options: OpenOptions = {}): Promise<Repository> {
  const session = new Session(options);
  const own = session.own();
  return {
    root: own.root,
    index: (waiting) => own.index(waiting),
    call: (tool, args, callOptions) => session.call(tool, args, callOptions),
    export: (waiting) => own.export(waiting),
    importScip: (file, waiting) => own.importScip(file, waiting),
    close: () => session.close(),
  };
}
