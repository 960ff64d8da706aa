/**
 * A case is a project, the answer that is expected for it, and the runs of the real tool that gave that answer. They
 * are replayed, and must be asked for with the same arguments. With RECORD=1 the real tool is run from PATH, and the
 * case is written anew: read the answer in the diff.
 */
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { RUNNERS } from '../../../src/toolchain/checks/runners/index.js';
import { run } from '../../../src/toolchain/checks/runners/run.js';
import { needs } from '../../support/platform.js';
import { parseArchive, temporaryFolder } from '../../support/txtar.js';
import { projectOf } from './support.js';

vi.mock('../../../src/toolchain/checks/runners/run.js', async (original) => ({
  ...(await original()),
  run: vi.fn<typeof run>(),
}));
const real = await vi.importActual<{ run: typeof run }>('../../../src/toolchain/checks/runners/run.js');
afterEach(() => vi.unstubAllEnvs());

const RUNS = 'runs.jsonl';
const SCRATCH = /\/[^\s"=:]*\/sextant-check-\w+/;
const isRecording = process.env.RECORD === '1';
type Project = ReturnType<typeof projectOf>;

async function checkCase(file: string, answerOf: (project: Project) => Promise<string[]>) {
  // The recordings hold such paths, in each tool's own spelling.
  needs('paths from a single root');
  const archive = readFileSync(file, 'utf8');
  const { head, files } = parseArchive(archive);
  const project = projectOf(files.filter(({ path }) => path !== RUNS));
  const before = project.paths.map(project.bytesOf);
  const runs = isRecording ? [] : files.at(-1)!.text.trim().split('\n');
  const portable = (text: string) =>
    text
      .replaceAll(project.root, '/project')
      .replaceAll(new RegExp(SCRATCH, 'g'), '/scratch')
      .replaceAll(/(?:\/[\w.@-]+)+\/(node_modules|site-packages)\//g, '/tools/$1/');

  if (!isRecording) {
    const programs = temporaryFolder();
    for (const name of ['cargo-clippy', ...runs.map((line) => JSON.parse(line).program)])
      writeFileSync(join(programs, name), '', { mode: 0o755 });
    vi.stubEnv('PATH', programs);
  }
  vi.mocked(run).mockImplementation(async (launch, options) => {
    const asked = { program: basename(launch.command), cwd: launch.cwd, args: launch.args, input: options.input };
    const reportFile = join(SCRATCH.exec(launch.args.join(' '))?.[0] ?? '/scratch', 'report');
    if (isRecording) {
      const output = await real.run(launch, options);
      const report = existsSync(reportFile) ? readFileSync(reportFile, 'utf8') : undefined;
      runs.push(portable(JSON.stringify({ ...asked, ...output, report })));
      return output;
    }
    const { code, stdout, stderr, report, ...recorded } = JSON.parse(
      runs.shift()!.replaceAll('/project', project.root),
    );
    expect(portable(JSON.stringify(asked))).toBe(portable(JSON.stringify(recorded)));
    if (report !== undefined) writeFileSync(reportFile, report);
    return { code, stdout, stderr };
  });

  // Where a long cause is cut depends on the length of the root.
  const answer = (await answerOf(project)).map((line) => portable(line).slice(0, 180));
  expect(project.paths.map(project.bytesOf)).toEqual(before);
  const sources = archive.slice(archive.search(/^-- /m)).split(`-- ${RUNS} --\n`)[0];
  if (isRecording) return writeFileSync(file, `${answer.join('\n')}\n${sources}-- ${RUNS} --\n${runs.join('\n')}\n`);
  expect({ answer, runs }).toEqual({ answer: head, runs: [] });
}

const caseFile = (folder: string, name: string) => join(import.meta.dirname, folder, `${name}.txtar`);

describe('on the output of the real tool', { timeout: 300_000 }, () => {
  test.for(RUNNERS.map(({ name }) => name))('checks with %s', (name) =>
    checkCase(caseFile('checked', name), (project) => project.check(name)),
  );

  const rewriters = readdirSync(join(import.meta.dirname, 'rewritten')).map((file) => basename(file, '.txtar'));
  test.for(rewriters)('rewrites with %s', (name) =>
    checkCase(caseFile('rewritten', name), async (project) => {
      const answer = [];
      const isSample = (path: string) =>
        !/config|biome|rc\.|\.ya?ml$/.test(path) && project.rewriter(name).covers(path);
      for (const path of project.paths.filter(isSample)) {
        const outcome = await project.rewrite(name, path).then(
          (text) => (text === project.bytesOf(path).toString() ? 'unchanged' : JSON.stringify(text)),
          (error: Error) => `fails: ${error.message}`,
        );
        answer.push(`${path} ${outcome}`);
      }
      return answer;
    }),
  );

  test('every rewriter has a case', () => {
    expect(
      projectOf('')
        .rewriters.map(({ name, kind }) => `${name}.${kind}`)
        .sort(),
    ).toEqual(rewriters.sort());
  });
});
