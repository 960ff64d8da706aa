/** Pyright, as a language server. */
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { slicesOf } from '../../facts/grouping.js';
import { readText } from '../../workspace/source-text.js';
import {
  ownPathOf,
  type AskedPlace,
  type CompilerFinder,
  type CompilerJob,
  type Definition,
  type FileAnswers,
  type MissingCompiler,
  type Resolution,
  type SearchPlaces,
} from '../compiler.js';
import { npmPackages, programsInEnvironment, programsOnPath } from '../installed.js';
import { isRefusal, LanguageServer, type ServerSettings } from '../language-server.js';
import type { Launch } from '../program.js';

interface Position {
  readonly line: number;
  readonly character: number;
}

interface Location {
  readonly uri: string;
  readonly range: { readonly start: Position; readonly end: Position };
}

const ENVIRONMENTS = ['.venv', 'venv'];
// Keeps the server busy, while each request stays well within the limit on silence.
const REQUESTS_AT_ONCE = 8;
const QUALIFIER = /[\p{ID_Continue}.]*$/u;
const MAX_QUALIFIER = 100;
const MAX_CACHED_FILES = 500;

/** A `pyrightconfig.json` or `pyproject.toml` of the workspace takes precedence over these. */
export function settingsFor({ root, config }: Pick<CompilerJob, 'root' | 'config'>): ServerSettings {
  const analysis = { autoSearchPaths: true, extraPaths: config.importRoots.map((folder) => join(root, folder)) };
  const [pythonPath] = ENVIRONMENTS.flatMap((folder) => programsInEnvironment(join(root, folder), 'python'));
  return { python: { pythonPath, analysis }, 'python.analysis': analysis };
}

class Locations {
  readonly #lines = new Map<string, readonly string[]>();

  constructor(private readonly root: string) {}

  resolutionOf(locations: readonly Location[] | null): Resolution | null {
    const definitions: Definition[] = [];
    let isExternal = false;
    for (const { uri, range } of locations ?? []) {
      const { start, end } = range;
      // An empty range stands for a whole module.
      if (start.line === end.line && start.character === end.character) continue;
      const path = uri.startsWith('file:') ? ownPathOf(this.root, fileURLToPath(uri)) : undefined;
      if (path === undefined) isExternal = true;
      else {
        const name = this.#linesOf(path)[start.line]?.slice(start.character, end.character) ?? '';
        definitions.push({ path, line: start.line + 1, column: start.character + 1, name });
      }
    }
    return isExternal || definitions.length > 0 ? { definitions, isExternal } : null;
  }

  #linesOf(path: string): readonly string[] {
    let lines = this.#lines.get(path);
    if (this.#lines.size > MAX_CACHED_FILES) this.#lines.clear();
    if (!lines) this.#lines.set(path, (lines = readText(this.root, path)?.split('\n') ?? []));
    return lines;
  }
}

async function* answer(launch: Launch, job: CompilerJob): AsyncGenerator<FileAnswers> {
  const { root } = job;
  const server = new LanguageServer(launch, settingsFor(job), job);
  const locations = new Locations(root);
  // Pyright seeks the source behind each stub, so an external name costs many times what an own one does. Once it
  // has agreed that a spelling such as `os.path.join` is external, the asker's word is taken for that spelling.
  const agreedExternal = new Set<string>();
  const resolve = async (
    textDocument: object,
    lines: readonly string[],
    place: AskedPlace,
  ): Promise<Resolution | null> => {
    const { line, column, name, seemsExternal } = place;
    const text = lines[line - 1] ?? '';
    const spelling = `${QUALIFIER.exec(text.slice(Math.max(column - MAX_QUALIFIER, 0), column - 1))?.[0] ?? ''}${name}`;
    if (!text.startsWith(name, column - 1) || (seemsExternal && agreedExternal.has(spelling))) return null;
    try {
      const position = { line: line - 1, character: column - 1 };
      const resolution = locations.resolutionOf(
        await server.request('textDocument/definition', { textDocument, position }),
      );
      if (seemsExternal && resolution?.definitions.length === 0) agreedExternal.add(spelling);
      return resolution;
    } catch (error) {
      if (isRefusal(error)) return null;
      throw error;
    }
  };
  try {
    await server.initialize();
    for (const { path, places } of job.questions) {
      const text = readText(root, path);
      if (text === undefined) continue;
      const lines = text.split('\n');
      const textDocument = { uri: pathToFileURL(join(root, path)).href };
      await server.notify('textDocument/didOpen', {
        textDocument: { ...textDocument, languageId: 'python', version: 1, text },
      });
      const resolutions: (Resolution | null)[] = [];
      for (const some of slicesOf(places, REQUESTS_AT_ONCE)) {
        const asked = some.map((place) => resolve(textDocument, lines, place));
        resolutions.push(...(await Promise.all(asked)));
      }
      yield { path, resolutions };
    }
  } finally {
    await server.stop();
  }
}

export function locatePyright(
  places: SearchPlaces,
): { readonly name: string; readonly launch: Launch } | MissingCompiler {
  const [found] = npmPackages('pyright', 'pyright-langserver', places);
  const inEnvironment = ENVIRONMENTS.flatMap((folder) =>
    programsInEnvironment(join(places.root, folder), 'pyright-langserver'),
  );
  const [command, ...args] = found
    ? [process.execPath, join(found.folder, 'langserver.index.js')]
    : [...inEnvironment, ...programsOnPath('pyright-langserver')].slice(0, 1);
  if (command === undefined) return { missing: 'pyright was not found; run `npm install --global pyright`.' };
  // Pyright starts Python to ask for its search paths, which must leave no bytecode in the workspace.
  const env = { ...process.env, PYTHONDONTWRITEBYTECODE: '1' };
  return {
    name: found ? `pyright ${found.version}` : 'pyright',
    launch: { command, args: [...args, '--stdio'], cwd: places.root, env },
  };
}

export const findPyright: CompilerFinder = (places) => {
  const found = locatePyright(places);
  return 'missing' in found ? found : { name: found.name, answer: (job) => answer(found.launch, job) };
};
