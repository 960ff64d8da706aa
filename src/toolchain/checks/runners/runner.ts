/** Makes a checker of a table entry. Invariant: only a report that was read in full makes a file clean. */
import { existsSync } from 'node:fs';
import { mkdtemp, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { discardScratch } from '../../../workspace/programs/held-files.js';
import { pathWithin } from '../../../workspace/paths.js';
import type { CheckedWorkspace, Checker, CheckResult, Finding, Gap } from '../checker.js';
import { batchesOf, failureOf, run, type Output } from './run.js';
import { argumentFor, Placement, type Folder, type Tool } from './tool.js';

/** Its paths are as the tool wrote them: absolute, or from the folder that it ran in. */
export type Report = CheckResult;

export interface Job {
  readonly folder: Folder;
  /** From the folder, each starting with `./`. */
  readonly files: readonly string[];
  /** An empty folder, which is removed afterwards. */
  readonly scratch: string;
  /** Where to write the report, for a tool that cannot print it. `read` then gets it as `stdout`. */
  readonly reportFile: string;
  /** Runs the tool, or another program in the tool's folder and environment. */
  readonly run: (args: readonly string[], find?: Tool['find']) => Promise<Output>;
}

export interface Runner extends Tool {
  readonly kind: 'linter' | 'scanner';
  readonly when: Checker['when'];
  /** Whether it only reads the repository, whatever that holds. */
  readonly isInert?: boolean;
  /** For a scanner that the user named: its absence is then a gap, as that of a configured linter is. */
  readonly isAskedFor?: boolean;
  readonly crossesFiles?: boolean;
  /**
   * The default is a list of files. One that takes a folder finds them itself, so that one run serves any number.
   * One that takes one path is run for each of a few files, and else once, for their folder.
   */
  readonly takes?: 'folder' | 'one path' | undefined;
  args(job: Job): readonly string[] | Promise<readonly string[]>;
  /** The exit codes, other than 0, by which it says that it has findings. */
  readonly findingCodes: readonly number[] | 'any';
  /** It throws at anything but a report. */
  read(output: Output, folder: Folder): Report;
  /** The files to keep from it, and why they then go unchecked. Those that the project ignores have no reason. */
  skipped?(job: Job): Promise<{ readonly files: readonly string[]; readonly reason?: string }>;
}

// These end a tool that hangs. How long an agent waits is the caller's choice.
const TIME_LIMITS_MS = { edit: 120_000, turn: 600_000, full: 900_000 };

// Beyond this many, starting the tool costs more than its reading the files that were not asked about.
const MAX_SINGLE_RUNS = 8;

function runsOf({ takes }: Runner, paths: string[]): string[][] {
  if (takes === undefined) return batchesOf(paths);
  return takes === 'one path' && paths.length <= MAX_SINGLE_RUNS ? paths.map((path) => [path]) : [paths];
}

/** What the tool said, or else an error that names the cause. */
function reportOf(runner: Runner, output: Output, folder: Folder): Report {
  if (output.code !== 0 && runner.findingCodes !== 'any' && !runner.findingCodes.includes(output.code))
    throw failureOf(output);
  let report: Report;
  try {
    report = runner.read(output, folder);
  } catch {
    // Some linters complain on standard output. What a scanner prints there may hold a secret.
    const isComplaint = runner.kind === 'linter' && output.stderr === '' && /^\w/.test(output.stdout);
    const said = isComplaint ? { ...output, stderr: output.stdout } : output;
    throw failureOf(said, `exited with code ${output.code} and no report that can be read`);
  }
  if (output.code !== 0 && report.findings.length === 0 && !report.gaps?.length) throw failureOf(output);
  return report;
}

async function runOnce(runner: Runner, job: Job): Promise<Report> {
  const { files: passed = [], reason } = (await runner.skipped?.(job)) ?? {};
  const skipped: Gap[] = reason === undefined ? [] : [{ paths: passed, state: 'unconfirmed', reason }];
  const files = job.files.filter((file) => !passed.includes(file));
  if (files.length === 0) return { findings: [], gaps: skipped };
  const args = await runner.args({ ...job, files });
  const output = await job.run(args);
  const isInFile = args.some((argument) => argument.includes(job.reportFile));
  const stdout = isInFile ? await readFile(job.reportFile, 'utf8').catch(() => '') : output.stdout;
  const { findings, gaps = [] } = reportOf(runner, { ...output, stdout }, job.folder);
  return { findings, gaps: [...skipped, ...gaps] };
}

/** Keeps what a report says of the files that were asked about, under their workspace paths. */
function narrowed(report: Report, root: string, folder: Folder, paths: readonly string[]): Required<CheckResult> {
  const asked = new Set(paths);
  const pathOf = (name: string): string => pathWithin(root, resolve(folder.absolute, name)) ?? '';
  const findings = report.findings.map((finding) => ({ ...finding, path: pathOf(finding.path) }));
  const gaps = (report.gaps ?? []).map((gap) => ({
    ...gap,
    paths: gap.paths?.map(pathOf).filter((path) => asked.has(path)) ?? paths,
  }));
  return { findings: findings.filter(({ path }) => asked.has(path)), gaps: gaps.filter((gap) => gap.paths.length > 0) };
}

/** A name that is no file may be one of those asked about, in a spelling that was not understood. */
function withStrays(report: Report, folder: Folder): Report {
  const stray = report.findings.find(({ path }) => !existsSync(resolve(folder.absolute, path)));
  if (!stray) return report;
  const gap: Gap = { state: 'unconfirmed', reason: `reported on ${stray.path}, which is not a file here` };
  return { ...report, gaps: [...(report.gaps ?? []), gap] };
}

export function checkerOf(runner: Runner, workspace: CheckedWorkspace): Checker {
  const placement = new Placement(runner, workspace);
  let located: ReturnType<Checker['locate']> | undefined;
  const programOf = (): string | undefined =>
    'program' in (located ??= placement.locate()) ? located.program : undefined;

  async function checkBatch(folder: Folder, paths: readonly string[], signal: AbortSignal): Promise<CheckResult> {
    const scratch = await mkdtemp(join(tmpdir(), 'sextant-check-'));
    try {
      const report = await runOnce(runner, {
        folder,
        files: paths.map((path) => argumentFor(folder, path)),
        scratch,
        reportFile: join(scratch, 'report'),
        run: (args, find) =>
          run(placement.launch(folder, args, find), { timeLimitMs: TIME_LIMITS_MS[runner.when], signal }),
      });
      return narrowed(withStrays(report, folder), workspace.root, folder, paths);
    } catch (error) {
      signal.throwIfAborted();
      return { findings: [], gaps: [{ paths, state: 'unavailable', reason: (error as Error).message }] };
    } finally {
      await discardScratch(scratch);
    }
  }

  return {
    name: runner.name,
    kind: runner.kind,
    when: runner.when,
    crossesFiles: runner.crossesFiles ?? false,
    readsOverlay: false,
    // PATH may lead into the repository, as an activated environment does, and then the program is its code.
    get needsTrust() {
      const program = runner.isInert ? programOf() : undefined;
      return !runner.isInert || (program !== undefined && pathWithin(workspace.root, program) !== undefined);
    },
    covers: (path) =>
      placement.folderFor(path) !== undefined &&
      (runner.kind === 'linter' || runner.isAskedFor || programOf() !== undefined),
    locate: () => placement.locate(),
    async check({ paths, signal }) {
      const groups = new Map<Folder, string[]>();
      for (const path of paths) {
        const folder = placement.folderFor(path);
        if (!folder) throw new Error(`is not set up for ${path}`);
        if (!groups.get(folder)?.push(path)) groups.set(folder, [path]);
      }
      const results: CheckResult[] = [];
      for (const [folder, group] of groups)
        for (const batch of runsOf(runner, group)) results.push(await checkBatch(folder, batch, signal));
      // A compiler reports a line once for each target that includes it.
      const distinct = new Map<string, Finding>();
      for (const finding of results.flatMap(({ findings }) => findings)) distinct.set(JSON.stringify(finding), finding);
      return { findings: [...distinct.values()], gaps: results.flatMap(({ gaps }) => gaps ?? []) };
    },
  };
}
