// Runs a test command on a project, with or without a break. No result depends on Sextant, so each is kept.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECTS, suitesFolder } from './projects.mjs';

/** Each break joins this from two strings, so a compiler that quotes the line does not print it. */
const BREAK_MESSAGE = 'broken on entry';
const TIMEOUT_MS = 300_000;
const KEPT_OUTPUT_LENGTH = 1500;

const LANGUAGES_FOLDER = new URL('languages/', import.meta.url);
const HARNESS = [import.meta.url, ...readdirSync(LANGUAGES_FOLDER).map((file) => LANGUAGES_FOLDER + file)].map((url) =>
  readFileSync(new URL(url), 'utf8'),
);

const groups = new Set();
const killGroup = (pid) => groups.delete(pid) && process.kill(-pid, 'SIGKILL');
process.on('exit', () => groups.forEach(killGroup));

export async function withBreak({ root }, { file, start, end, text }, work) {
  const path = join(root, file);
  const original = readFileSync(path, 'utf8');
  writeFileSync(path, original.slice(0, start) + text + original.slice(end));
  try {
    return await work();
  } finally {
    writeFileSync(path, original);
  }
}

async function shell(command, cwd, env) {
  const child = spawn('sh', ['-c', command], { cwd, env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  groups.add(child.pid);
  const timer = setTimeout(() => killGroup(child.pid), TIMEOUT_MS);
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'])
    child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text));
  const [status, signal] = await once(child, 'close');
  clearTimeout(timer);
  groups.delete(child.pid);
  if (signal) throw new Error(`${command} was ended by ${signal}.`);
  return { ...output, status };
}

async function measure({ root, language, env }, command, bail) {
  const report = `${root}.report`;
  rmSync(report, { force: true });
  const variables = { ...process.env, NO_COLOR: '1', ...env({ report, bail }) };
  const { stdout, stderr, status } = await shell(command, root, variables);
  const cases = language.cases({ root, stdout, report: existsSync(report) ? readFileSync(report, 'utf8') : undefined });
  const failed = cases.filter((test) => test.failed).map(({ id }) => id);
  const output = stdout + stderr;
  const passed = status === 0 || status === language.emptyStatus;
  // A function that runs on import fails its tests before the runner can name them.
  const testsFailed = failed.length > 0 || output.includes(BREAK_MESSAGE);
  return {
    outcome: passed ? 'passed' : testsFailed ? 'failed' : 'error',
    ran: cases.map(({ id }) => id),
    failed,
    output: passed ? '' : output.slice(-KEPT_OUTPUT_LENGTH),
  };
}

/**
 * The `outcome` is `passed`, `failed` (a test did) or `error` (the command did, for another reason). `bail` stops at the
 * first failure.
 */
export async function runTests(project, command, { broken, bail = false } = {}) {
  const key = JSON.stringify([HARNESS, PROJECTS[project.name], command, broken, bail]);
  const folder = join(suitesFolder, '.runs');
  const file = join(folder, createHash('sha256').update(key).digest('hex'));
  if (existsSync(file)) return JSON.parse(readFileSync(file, 'utf8'));
  const work = () => measure(project, command, bail);
  const result = await (broken ? withBreak(project, broken, work) : work());
  // Any other result may come from a missing program, or a test that fails by chance.
  if (result.outcome === 'passed' || (broken && result.outcome === 'failed')) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${file}.${process.pid}`, JSON.stringify(result));
    renameSync(`${file}.${process.pid}`, file);
  }
  return result;
}
