import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, posix } from 'node:path';
import { defaultExclude, defineConfig } from 'vitest/config';
import { compiledSource } from './test/support/compiled-source.js';

// Loading the source and starting its parsers takes longer than most files' tests, so these share their processes.
// Left out are the tests of what holds state for a whole process: an embedding model and its failures.
const TOOL_FOLDERS = [
  'advisories',
  'analysis',
  'app',
  'change',
  'checklist',
  'cleanup',
  'compat',
  'control',
  'dependencies',
  'documents',
  'exposure',
  'graph',
  'history',
  'modules',
  'orientation',
  'plan',
  'ranking',
  'runtime',
  'search',
  'security',
  'text',
  'toolkit',
  'toolsets',
  'workspace',
];
// These fill a process with grammars and huge files, and a large process is slow to start another, such as git.
const PARSER_FOLDERS = ['indexer', 'languages', 'strain'];
// These start servers, checkers and databases, and each test stops its own.
const SESSION_FOLDERS = [
  'architecture',
  'checks',
  'hooks',
  'http',
  'identity',
  'memory',
  'models',
  'pi',
  'records',
  'repos',
  'reviews',
  'storage',
  'syntax',
  'typed',
];
// These mostly run the built command, from a process that stays small.
const COMMAND_FOLDERS = ['bench', 'install', 'package', 'processes', 'surfaces'];
// Only Vitest's own loader can replace a module, and only one that is not loaded yet.
const MOCKS_MODULES = /\bvi\s*\.(?:mock|doMock|resetModules)\(/;
// A clock does not rule the timers that are already set.
const FAKES_TIME = /\bvi\s*\.useFakeTimers\(/;

function testsIn(folders: string[], isChosen: (text: string) => boolean) {
  return folders
    .flatMap((folder) =>
      readdirSync(join(import.meta.dirname, 'test', folder), { recursive: true, encoding: 'utf8' })
        .filter((name) => name.endsWith('.test.ts'))
        .map((name) => posix.join('test', folder, name.replaceAll('\\', '/'))),
    )
    .filter((file) => isChosen(readFileSync(join(import.meta.dirname, file), 'utf8')));
}

const sharingIn = (folders: string[]) =>
  testsIn(folders, (text) => !MOCKS_MODULES.test(text) && !FAKES_TIME.test(text));
// These use no embedding model, unlike the rest of their folder.
const WITHOUT_MODELS = ['chunks', 'embedded-store', 'holders', 'postgres-store'];
const parsers = [...sharingIn(PARSER_FOLDERS), 'test/cases.test.ts'];
const tools = [...sharingIn(TOOL_FOLDERS), ...WITHOUT_MODELS.map((name) => `test/semantic/${name}.test.ts`)];
const team = sharingIn(['dashboard', 'team']);
const [sessions, commands] = [sharingIn(SESSION_FOLDERS), sharingIn(COMMAND_FOLDERS)];
const mocks = testsIn(['.'], (text) => MOCKS_MODULES.test(text));
const common = {
  // Little code runs long enough here to repay V8's optimising compiler, which took half of all time on the grammars.
  execArgv: ['--liftoff-only', ...(process.versions.v8.startsWith('11.') ? ['--interrupt-budget=1000000'] : [])],
  setupFiles: ['test/support/each-file.ts', 'test/records/scratch-data-folder.ts'],
  // Tests start real processes, on machines that may be busy.
  testTimeout: 60_000,
  hookTimeout: 60_000,
};

const project = (name: string, include: string[], more = {}) => ({
  plugins: [compiledSource],
  test: { ...common, name, include, isolate: false, ...more },
});

export default defineConfig({
  test: {
    globalSetup: ['test/support/temporary-root.ts', 'test/support/quick-starts.ts', 'test/support/compiled-source.ts'],
    // Tests often wait for a process, so more run at once than there are cores.
    maxWorkers: Math.max(availableParallelism() - 1, 3),
    // Projects run in the order of their names, so the long files of the first do not end the run alone.
    projects: [
      project('apart', ['test/**/*.test.ts'], {
        isolate: true,
        exclude: [...defaultExclude, ...mocks, ...parsers, ...tools, ...team, ...sessions, ...commands],
      }),
      project('commands', commands),
      { test: { ...common, name: 'mocks', include: mocks } },
      project('parsers', parsers),
      project('sessions', sessions),
      // A team server holds no state of its process, and these share one PostgreSQL too.
      project('team', team, {
        globalSetup: 'test/team/shared-postgres.ts',
        // A server's code and the hashing of passwords do repay the optimiser, and a request's garbage dies young.
        execArgv: ['--max-semi-space-size=64'],
      }),
      project('tools', tools),
    ],
  },
});
