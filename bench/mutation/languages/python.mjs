// A Python distribution whose tests pytest runs.
import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { XMLParser } from 'fast-xml-parser';
import { cacheFolder, run } from '../../accuracy/corpora.mjs';

const LISTER = fileURLToPath(new URL('functions.py', import.meta.url));

const junit = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '',
  processEntities: false,
  isArray: (tag) => tag === 'testcase',
});

export const python = {
  suite: 'python -m pytest',
  /** Pytest's status when a command names only tests that this benchmark leaves out. */
  emptyStatus: 5,

  prepare({ name, root, sdist, source, dependencies, left_out }) {
    const bin = join(cacheFolder, '.tools', `${name}-suite`, 'bin');
    if (!existsSync(join(bin, 'python'))) run('python3', ['-m', 'venv', join(bin, '..')]);
    // The installed release supplies the distribution's metadata; PYTHONPATH puts the copy's code before it.
    run(join(bin, 'python'), [
      '-m',
      'pip',
      'install',
      '--quiet',
      '--disable-pip-version-check',
      sdist,
      ...dependencies,
    ]);
    // Bytecode that is checked by time and size could outlive a break, and stand in for the next.
    run(join(bin, 'python'), ['-m', 'compileall', '-q', '--invalidation-mode=checked-hash', source], { cwd: root });
    writeFileSync(join(root, '.gitignore'), '__pycache__\n.pytest_cache\n');
    const kept = left_out.map((keyword) => `not ${keyword}`).join(' and ');
    return ({ report, bail }) => ({
      PATH: bin + delimiter + process.env.PATH,
      PYTHONPATH: join(root, source),
      PYTEST_ADDOPTS: `--junitxml='${report}' --timeout=60 --tb=line -k '${kept}' ${bail ? '-x' : ''}`,
    });
  },

  functions: ({ root, source }) => JSON.parse(run('python3', [LISTER, source], { cwd: root }).toString()),

  cases: ({ report }) =>
    (junit.parse(report ?? '').testsuites?.testsuite.testcase ?? [])
      .filter((test) => test.classname && !('skipped' in test))
      .map((test) => ({ id: `${test.classname}::${test.name}`, failed: 'failure' in test || 'error' in test })),
};
