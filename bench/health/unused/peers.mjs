// The usual finder of dead code for each language. Each gives a command, and reads its output as files and names.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, installed, run } from '../../accuracy/corpora.mjs';

const toolFolder = (name) => join(cacheFolder, '.tools', name);
const matchesOf = (pattern) => (output) => [...output.matchAll(pattern)].map(([, file, name]) => ({ file, name }));

export function nodeTools() {
  const folder = toolFolder('knip-5.88.1');
  if (!existsSync(join(folder, 'node_modules/.bin/knip')))
    installed('knip-5.88.1', ['knip@5.88.1', 'typescript@5.8.3', '@types/node@20.19.9']);
  return join(folder, 'node_modules');
}

export const PEERS = {
  typescript: {
    name: 'knip 5.88.1',
    command: () => [join(nodeTools(), '.bin/knip'), '--reporter=json', '--include=exports,types,classMembers'],
    read: (output) =>
      JSON.parse(output).issues.flatMap(({ file, exports = [], types = [], classMembers = {} }) =>
        [...exports, ...types, ...Object.values(classMembers).flat()].map(({ name }) => ({ file, name })),
      ),
  },
  python: {
    name: 'vulture 2.16',
    command() {
      const folder = toolFolder('vulture-2.16');
      if (!existsSync(join(folder, 'bin/vulture'))) {
        run('python3', ['-m', 'venv', folder]);
        run(join(folder, 'bin/pip'), ['install', '--quiet', '--disable-pip-version-check', 'vulture==2.16']);
      }
      return [join(folder, 'bin/vulture'), 'src', 'tests'];
    },
    read: matchesOf(/^(src\/.+?):\d+: unused (?:function|method|class|property) '(\w+)'/gm),
  },
  go: {
    name: 'deadcode 0.42.0',
    command() {
      const folder = toolFolder('deadcode-0.42.0');
      if (!existsSync(join(folder, 'deadcode')))
        run('go', ['install', 'golang.org/x/tools/cmd/deadcode@v0.42.0'], { env: { GOBIN: folder } });
      // A library has no main function but its tests'.
      return [join(folder, 'deadcode'), '-test', './...'];
    },
    read: matchesOf(/^(.+?)(?<!_test\.go):\d+:\d+: unreachable func: (?:\w+\.)?(\w+)/gm),
  },
};
