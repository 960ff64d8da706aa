/** Decides what is evaluated: the files that use a framework, and from there whatever holds or receives their routers. */
import { importersOf } from '../../../graph/imports.js';
import { isCallKind, type FileInfo } from '../../../graph/model.js';
import type { Pacer } from '../../../indexer/progress.js';
import { symbolOfTerm } from '../handlers.js';
import { carriesRouter } from './builtins.js';
import type { Interpreter } from './interpreter.js';
import { stands, type Closure } from './values.js';

export function isOwnCode(file: FileInfo): boolean {
  return !file.isTest && !file.isVendored;
}

export async function search(
  interpreter: Interpreter,
  seeds: readonly string[],
  words: RegExp,
  mentionsWords: (file: FileInfo) => boolean,
  pacer: Pacer,
): Promise<void> {
  const { modules, snapshot, registry, closures } = interpreter;
  /** By file, the lines that call a function which registers something. */
  const callLines = new Map<string, number[]>();
  const admit = (file: FileInfo | undefined): void => {
    if (file && isOwnCode(file) && mentionsWords(file)) modules.relevant.add(file.path);
  };
  const admitPackageOf = (path: string): void => {
    for (const each of modules.filesOf(path)) admit(snapshot.files.get(each)?.info);
  };
  const isWorthTrying = ({ term, scope: { source }, wasCalled, trial, madeIn }: Closure): boolean => {
    if (wasCalled || trial || !stands(madeIn) || !modules.relevant.has(source.path)) return false;
    const isInside = (line: number): boolean =>
      source.placeOf(term.start).line <= line && line <= source.placeOf(term.end).line;
    const mayRegister = callLines.get(source.path)?.some(isInside) === true || words.test(source.textOf(term));
    return mayRegister && !symbolOfTerm(snapshot, source, term)?.isTest;
  };
  const admitCallersOf = ({ term, scope }: Closure): void => {
    const symbol = symbolOfTerm(snapshot, scope.source, term);
    for (const { source, kind, line } of symbol ? snapshot.edgesTo(symbol) : []) {
      if (!isOwnCode(source.file) || !(isCallKind(kind) || kind === 'references')) continue;
      modules.relevant.add(source.file.path);
      callLines.set(source.file.path, [...(callLines.get(source.file.path) ?? []), line]);
    }
  };

  for (const path of seeds) modules.relevant.add(path);
  for (const path of seeds) admitPackageOf(path);
  const loaded = new Set<string>();
  const shared = new Set<string>();
  for (let progress = -1; progress !== loaded.size + modules.relevant.size + registry.count;) {
    progress = loaded.size + modules.relevant.size + registry.count;
    for (const path of modules.relevant) {
      if (loaded.has(path)) continue;
      loaded.add(path);
      modules.load(path);
      if (pacer.isDue) await pacer.pause();
    }
    for (const [path, { names }] of modules.scopes) {
      const file = snapshot.files.get(path)?.info;
      const holdsRouter = (): boolean => [...names.values()].some(({ value }) => carriesRouter(value));
      if (!file || shared.has(path) || !holdsRouter()) continue;
      shared.add(path);
      for (const { source } of importersOf(snapshot, file)) admit(source.file);
    }
    // Files come first: they may hold the calls of the functions that would be tried.
    if (loaded.size < modules.relevant.size) continue;
    for (const closure of closures) {
      if (!isWorthTrying(closure)) continue;
      const before = registry.count;
      if (carriesRouter(interpreter.try(closure)) || registry.count > before) admitCallersOf(closure);
      if (pacer.isDue) await pacer.pause();
    }
  }
}
