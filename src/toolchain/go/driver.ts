/** go/types, through a helper that ships as source and is built by the user's own Go. */
import { createHash } from 'node:crypto';
import { renameSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { discardScratch, onceReleased } from '../../workspace/programs/held-files.js';
import type { CompilerFinder, CompilerJob, FileAnswers } from '../compiler.js';
import { isExecutable, programsOnPath } from '../installed.js';
import { askHelper, outputOf } from '../program.js';

const HELPER_FILE = process.platform === 'win32' ? 'go-helper.exe' : 'go-helper';

/** Downloads nothing and runs no C compiler. A GOFLAGS that is not empty hides the user's, which may say `-mod=mod`. */
const OFFLINE = {
  GOTOOLCHAIN: 'local',
  GOPROXY: 'off',
  GONOPROXY: 'none',
  GOSUMDB: 'off',
  GOVCS: '*:off',
  GOFLAGS: '-buildvcs=false',
  CGO_ENABLED: '0',
};

/** The user's cache keeps the helper; without one, it is built in `scratch`. */
async function buildHelper(
  go: string,
  sourceFolder: string,
  scratch: string,
  job: CompilerJob,
): Promise<{ helper: string; goroot: string }> {
  const env = { ...process.env, ...OFFLINE, GOWORK: 'off', GO111MODULE: 'off' };
  const asked = ['env', 'GOROOT', 'GOHOSTOS', 'GOHOSTARCH', 'GOVERSION'];
  const about = await outputOf({ command: go, args: asked, cwd: scratch, env }, job);
  const [goroot = '', GOOS, GOARCH] = about;
  const sources = (await readdir(sourceFolder)).sort().map((name) => join(sourceFolder, name));
  const hash = createHash('sha256').update(about.join('\n'));
  for (const source of sources) hash.update(await readFile(source));

  const kept = job.cacheFolder && join(job.cacheFolder, 'helpers', hash.digest('hex').slice(0, 16));
  if (kept && isExecutable(join(kept, HELPER_FILE))) return { helper: join(kept, HELPER_FILE), goroot };
  // Beside its final place, so that another process sees the whole file or none.
  const staging = kept ? await stagingIn(kept) : undefined;
  const built = join(staging ?? scratch, HELPER_FILE);
  try {
    const args = ['build', '-o', built, ...sources];
    await outputOf({ command: go, args, cwd: scratch, env: { ...env, GOOS, GOARCH, GOTMPDIR: scratch } }, job);
    if (!kept || !staging) return { helper: built, goroot };
    const helper = join(kept, HELPER_FILE);
    // Another process may have got there first, and Windows cannot replace a program that runs.
    onceReleased(() => isExecutable(helper) || renameSync(built, helper));
    return { helper, goroot };
  } finally {
    if (staging) await discardScratch(staging);
  }
}

/** Undefined when the cache cannot be written. */
function stagingIn(folder: string): Promise<string | undefined> {
  return mkdir(folder, { recursive: true })
    .then(() => mkdtemp(join(folder, 'staging-')))
    .catch(() => undefined);
}

async function* answer(go: string, sourceFolder: string, job: CompilerJob): AsyncGenerator<FileAnswers> {
  const scratch = await mkdtemp(join(tmpdir(), 'sextant-go-'));
  try {
    const { helper, goroot } = await buildHelper(go, sourceFolder, scratch, job);
    const { root, config } = job;
    const env = { ...process.env, ...OFFLINE, GOOS: config.build.os, GOARCH: config.build.arch };
    yield* askHelper(
      { command: helper, args: [], cwd: root, env },
      { root, go, goroot, scratch, ...config.build },
      job,
    );
  } finally {
    await discardScratch(scratch);
  }
}

export const findGo: CompilerFinder = ({ distFolder }) => {
  const [go] = programsOnPath('go');
  if (go === undefined)
    return { missing: 'Go was not found on PATH; install it from https://go.dev/dl, or run `brew install go`.' };
  return { name: 'go/types', answer: (job) => answer(go, join(distFolder, 'go-helper'), job) };
};
