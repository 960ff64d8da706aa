// Deletes what was reported, and builds and tests what is left. No result is cached.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { nodeTools } from './peers.mjs';

const BUILDS = {
  typescript: () =>
    `${nodeTools()}/.bin/tsc --noEmit --strict --skipLibCheck --target es2020 --module nodenext src/v3/index.ts`,
  python: () => 'python -m compileall -q -f src',
  go: () => 'GOFLAGS= go vet ./...',
};

function shell({ root, env }, command) {
  const report = `${root}.report`;
  rmSync(report, { force: true });
  const variables = { ...process.env, NO_COLOR: '1', ...env({ report, bail: false }) };
  const result = spawnSync('sh', ['-c', command], { cwd: root, env: variables, encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (result.status !== 0) console.error(`${command} failed:\n${(result.stdout + result.stderr).slice(-2000)}`);
  return { ...result, report: existsSync(report) ? readFileSync(report, 'utf8') : undefined };
}

/** Cuts each item's lines and nothing else, so an import that is left unused counts against the result. */
export function deleteItems(root, items) {
  for (const file of new Set(items.map((item) => item.file))) {
    const own = items.filter((item) => item.file === file);
    const isKept = (_, at) => !own.some(({ start_line, end_line }) => at + 1 >= start_line && at + 1 <= end_line);
    writeFileSync(join(root, file), readFileSync(join(root, file), 'utf8').split('\n').filter(isKept).join('\n'));
  }
}

export function buildAndTest(project, languageName) {
  const builds = shell(project, BUILDS[languageName]()).status === 0;
  const { status, stdout, report } = shell(project, project.language.suite);
  const cases = project.language.cases({ root: project.root, stdout, report });
  return { builds, passes: status === 0 && cases.length > 0, passed: cases.filter(({ failed }) => !failed).length };
}
