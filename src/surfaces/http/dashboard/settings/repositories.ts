/** The registered repositories, their patterns and their indexing. */
import { failureOf } from '../../../../app/errors.js';
import { IndexingRuns } from '../../../../app/repositories/indexing-runs.js';
import { LocalScope } from '../../../../app/repositories/local-scope.js';
import { addRepository, folderToAdd, removeRepository } from '../../../../app/repositories/registration.js';
import { rootOf } from '../../../../app/repositories/routing.js';
import { pathList, text } from '../../../../toolkit/arguments.js';
import type { KnownRepository } from '../../../../toolkit/tool.js';
import { loadConfig } from '../../../../workspace/configuration/load.js';
import type { SelectionChange } from '../../../../workspace/rewriting/selection.js';
import { usableRoot } from '../../../../workspace/root.js';
import type { Service } from '../../service.js';
import type { LocalRepository } from './answers.js';
import { settingsRoute, type SettingsRoute } from './settings-route.js';

const REPO = { repo: text().describe('A name or a folder') };
const PATTERNS = {
  include: pathList().optional().describe('Patterns as in .gitignore. With any, only files that match are indexed'),
  exclude: pathList().optional().describe('Patterns of files that are not indexed'),
};

async function prepareSelection(root: string, change: SelectionChange): Promise<() => void> {
  return (await import('../../../../workspace/rewriting/selection.js')).prepareSelection(root, change);
}

async function shown(known: KnownRepository, runs: IndexingRuns): Promise<LocalRepository> {
  const { name, folder, isRegistered, isDefault } = known;
  const entry = { name, folder, registered: isRegistered, default: isDefault };
  try {
    const { include, exclude } = await loadConfig(rootOf(known));
    if (isDefault) runs.follow(folder);
    const { phase, ...status } = runs.statusOf(folder);
    return { ...entry, patterns: { include, exclude }, status: phase, ...status };
  } catch (error) {
    return { ...entry, patterns: null, status: 'error', error: failureOf(error).message };
  }
}

export function registryRoutes(service: Service): SettingsRoute[] {
  const runs = new IndexingRuns(service);
  const scope = (): LocalScope =>
    new LocalScope({ ownRoot: usableRoot(service.settings.root, process.cwd()), base: process.cwd() });
  const actOn = async (repo: string, act: (root: string) => void | Promise<void>): Promise<LocalRepository> => {
    const known = scope().find(repo);
    await act(rootOf(known));
    return shown(known, runs);
  };
  return [
    settingsRoute({
      method: 'GET',
      path: '/repositories',
      operationId: 'list_local_repositories',
      summary: 'The root and the registered repositories, with their patterns and status',
      input: {},
      async answer() {
        const all = scope().list();
        return { repositories: await Promise.all(all.map((each) => shown(each, runs))) };
      },
    }),
    settingsRoute({
      method: 'POST',
      path: '/repositories',
      operationId: 'register_repository',
      summary: 'Register a folder and start indexing it. Patterns that are given go into its .sextant.yaml',
      input: { folder: text(), name: text().optional(), ...PATTERNS },
      async answer({ folder, name, ...patterns }) {
        const save = await prepareSelection(folderToAdd(folder), patterns);
        const added = await addRepository(folder, name);
        save();
        return actOn(added.folder, (root) => runs.start(root));
      },
    }),
    settingsRoute({
      method: 'DELETE',
      path: '/repositories',
      operationId: 'unregister_repository',
      summary: 'Take a repository off the list. Its files and its index stay',
      input: REPO,
      async answer({ repo }) {
        const { name, folder } = await removeRepository(repo);
        await runs.forget(folder);
        return { removed: name };
      },
    }),
    settingsRoute({
      method: 'PUT',
      path: '/repositories/patterns',
      operationId: 'set_patterns',
      summary: "Replace both lists in a repository's .sextant.yaml, and index it",
      input: { ...REPO, ...PATTERNS },
      answer: ({ repo, include = [], exclude = [] }) =>
        actOn(repo, async (root) => {
          (await prepareSelection(root, { include, exclude }))();
          runs.start(root);
        }),
    }),
    settingsRoute({
      method: 'POST',
      path: '/repositories/indexing',
      operationId: 'start_indexing',
      summary: 'Index and embed what has changed, in the background',
      input: REPO,
      answer: ({ repo }) => actOn(repo, (root) => runs.start(root)),
    }),
    settingsRoute({
      method: 'DELETE',
      path: '/repositories/indexing',
      operationId: 'stop_indexing',
      summary: 'Stop embedding a repository, in every process',
      input: REPO,
      answer: ({ repo }) => actOn(repo, (root) => runs.stop(root)),
    }),
  ];
}
