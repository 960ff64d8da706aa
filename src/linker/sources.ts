/** The linker's whole view of a repository, and the recording wrapper that module resolvers get. */
import type { DecodedSurface } from '../facts/decode.js';
import type { ModuleHost } from '../facts/modules.js';
import { readKey } from '../facts/read-keys.js';
import { Memo, type Tracker } from './memo.js';

export interface LinkSources extends Omit<ModuleHost, 'warn' | 'memoize'> {
  /** The files that make a name visible everywhere, sorted. */
  filesDeclaringGlobal(name: string): readonly string[];
  /** Must return the same object for a path for as long as an evaluator lives. */
  surfaceOf(path: string): DecodedSurface | undefined;
}

export function createModuleHost(sources: LinkSources, tracker: Tracker): ModuleHost {
  const recording =
    <T>(keyOf: (argument: string) => number, answer: (argument: string) => T) =>
    (argument: string): T => {
      tracker.read(keyOf(argument));
      return answer(argument);
    };
  return {
    settings: sources.settings,
    rootName: sources.rootName,
    hasFile: recording(readKey.entry, (path) => sources.hasFile(path)),
    hasFolder: recording(readKey.entry, (folder) => sources.hasFolder(folder)),
    headerOf: recording(readKey.entry, (path) => sources.headerOf(path)),
    filesIn: recording(readKey.listing, (folder) => sources.filesIn(folder)),
    filesNamed: recording(readKey.named, (name) => sources.filesNamed(name)),
    readText: recording(readKey.text, (path) => sources.readText(path)),
    warn: (message) => tracker.read(message),
    memoize<T>(compute: (key: string) => T): (key: string) => T {
      const memo = new Memo<string, { value: T } | undefined>(tracker, (key) => ({ value: compute(key) }), undefined);
      // A resolver that asks for a result while computing it guards against the cycle itself.
      return (key) => (memo.get(key) ?? { value: compute(key) }).value;
    },
  };
}
