/** Asks tools about a tiny project, through the real indexer. */
import { onTestFinished } from 'vitest';
import { localCaller } from '../../src/app/caller.js';
import { Indexer } from '../../src/indexer/indexer.js';
import type { AnswerFormat, RepositoriesContext, ToolContext } from '../../src/toolkit/tool.js';
import { TOOLS } from '../../src/toolsets/index.js';
import { InputError } from '../../src/workspace/input-error.js';
import { unpack } from './txtar.js';

export function toolNamed(name: string) {
  return TOOLS.find((tool) => tool.name === name)!;
}

export async function openProject(archive: string, { useGit = false } = {}) {
  const root = unpack(archive, { useGit });
  const indexer = new Indexer({ root, cacheFolder: false });
  onTestFinished(() => indexer.close());
  let snapshot = await indexer.refresh();

  const context = (): ToolContext => ({
    snapshot,
    project: indexer.project,
    wait: (work) => work(() => {}),
    caller: localCaller(),
    cacheProblem: indexer.cacheProblem,
    findInDependencies: (...position) => indexer.findInDependencies(...position),
  });
  /** A tool about several repositories sees this one alone. */
  const alone: RepositoriesContext = {
    repositories: [
      { name: 'project', folder: root, isMissing: false, isRegistered: true, isDefault: true, worktrees: [] },
    ],
    find: () => alone.repositories[0]!,
    visit: (repositories, work) =>
      Promise.all(repositories.map(async (repository) => ({ repository, result: await work(context()) }))),
  };
  const answer = (name: string, args: unknown, format: AnswerFormat) => {
    const tool = toolNamed(name);
    if (tool.about === 'files')
      return tool.prepare(args, format)({ area: { root }, indexOf: () => Promise.resolve(context()) });
    return tool.about === 'one' ? tool.prepare(args, format)(context()) : tool.prepare(args, format)(alone);
  };
  return {
    root,
    answer,
    context,
    project: indexer.project,
    snapshot: () => snapshot,
    refresh: async () => void (snapshot = await indexer.refresh()),
    text: async (name: string, args: unknown = {}) => (await answer(name, args, 'text')).text,
    data: async (name: string, args: unknown = {}) => (await answer(name, args, 'json')).data as Record<string, Loose>,
    /** The message of the `InputError` that the call must end in. */
    refusal: async (name: string, args: unknown) => {
      try {
        return `answered: ${(await answer(name, args, 'text')).text}`;
      } catch (error) {
        if (error instanceof InputError) return error.message;
        throw error;
      }
    },
  };
}

/** Parsed JSON, which a test reads without describing it first. */
type Loose = ReturnType<typeof JSON.parse>;

export function placesOf(sites: { file: string; line: number }[]) {
  return sites.map(({ file, line }) => `${file}:${line}`);
}

export function idsOf(symbols: { id: string }[]) {
  return symbols.map(({ id }) => id);
}
