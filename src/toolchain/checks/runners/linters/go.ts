/** Go's linters, which take packages rather than files. */
import { homedir } from 'node:os';
import { join, normalize, posix } from 'node:path';
import * as z from 'zod';
import { sha256Of } from '../../../../workspace/strings/sha256.js';
import type { Finding, Gap } from '../../checker.js';
import { failureOf } from '../run.js';
import type { Job, Runner } from '../runner.js';
import { onPath, type Folder } from '../tool.js';
import { go } from '../tools.js';

const PLACE = /^(?:vet(?:\.exe)?: )?(.+?\.go):(\d+)(?::(\d+))?(?:: (.+))?$/;
const NOT_COMPILED: Gap = { state: 'partial', reason: 'a package does not compile, so its analysis did not run' };

function packagesOf(files: readonly string[]): string[] {
  return [...new Set(files.map((file) => posix.dirname(file)))];
}

async function leftOutOfBuild({ folder, files, run }: Job): Promise<{ files: string[]; reason: string }> {
  const template = '{{range .IgnoredGoFiles}}{{$.Dir}}/{{.}}\n{{end}}';
  const output = await run(['list', '-e', '-find', '-f', template, ...packagesOf(files)], go.find);
  if (output.code !== 0) throw failureOf(output);
  const ignored = new Set(output.stdout.split(/\r?\n/).map((file) => normalize(file)));
  const reason = 'build constraints leave it out here';
  return { files: files.filter((file) => ignored.has(join(folder.absolute, file))), reason };
}

function findingAt(place: string, rest: Omit<Finding, 'path' | 'line'>): Finding {
  const [, path, line, column] = PLACE.exec(place) ?? [];
  if (path === undefined) throw new Error('A finding has no place.');
  return { path, line: Number(line), column: column ? Number(column) : undefined, ...rest };
}

function compileErrorsIn(text: string): Finding[] {
  return text.split(/\r?\n/).flatMap((line) => {
    const message = /^\s/.test(line) ? undefined : PLACE.exec(line)?.[4];
    return message === undefined ? [] : [findingAt(line, { severity: 'error', rule: 'compile', message })];
  });
}

const VetReport = z.record(
  z.string(),
  z.record(
    z.string(),
    z.union([z.array(z.object({ posn: z.string(), message: z.string() })), z.object({ error: z.string() })]),
  ),
);

export const goVet: Runner = {
  ...go,
  name: 'go-vet',
  kind: 'linter',
  when: 'edit',
  crossesFiles: true,
  skipped: leftOutOfBuild,
  args: ({ files }) => ['vet', '-json', ...packagesOf(files)],
  findingCodes: [1],
  read({ code, stdout, stderr }) {
    // One object a package, on a stream that depends on the version.
    const objects = `${stdout}\n${stderr}`.match(/^\{\}|^\{$.*?^\}/gms) ?? [];
    if (objects.length === 0 && stdout.trim() !== '') throw new Error('This is not a report.');
    const findings = compileErrorsIn(stderr);
    const gaps = code !== 0 && findings.length > 0 ? [NOT_COMPILED] : [];
    if (code !== 0 && gaps.length === 0) throw new Error('It failed for another reason than the code.');
    for (const analyses of objects.flatMap((object) => Object.values(VetReport.parse(JSON.parse(object)))))
      for (const [rule, result] of Object.entries(analyses)) {
        if ('error' in result) gaps.push({ state: 'partial', reason: `${rule} failed: ${result.error}` });
        else
          findings.push(...result.map(({ posn, message }) => findingAt(posn, { severity: 'warning', rule, message })));
      }
    return { findings, gaps };
  },
};

const GolangciReport = z.object({
  Issues: z
    .array(
      z.object({
        FromLinter: z.string(),
        Text: z.string(),
        Severity: z.string().optional(),
        Pos: z.object({ Filename: z.string(), Line: z.number(), Column: z.number() }),
      }),
    )
    .nullable(),
});
const GOLANGCI_CONFIGS = ['yml', 'yaml', 'toml', 'json'].map((ending) => `.golangci.${ending}`);

/** Its cache is keyed by content and holds paths, so a second worktree would get the findings of the first. */
function ownCacheOf({ absolute }: Folder): string {
  const { GOLANGCI_LINT_CACHE, XDG_CACHE_HOME } = process.env;
  const shared = GOLANGCI_LINT_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'golangci-lint');
  return join(shared, `sextant-${sha256Of(absolute, 16)}`);
}

export const golangciLint: Runner = {
  ...go,
  name: 'golangci-lint',
  isSetUpIn: (folder) => folder.has('go.mod') && folder.upwards().some((above) => above.has(...GOLANGCI_CONFIGS)),
  find: onPath('golangci-lint'),
  env: (folder) => ({ ...go.env?.(folder), GOLANGCI_LINT_CACHE: ownCacheOf(folder) }),
  install: 'go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@latest',
  kind: 'linter',
  when: 'turn',
  crossesFiles: true,
  skipped: leftOutOfBuild,
  async args({ files, reportFile, run }) {
    const isFirstVersion = /version v?1\./.test((await run(['--version'])).stdout);
    const format = isFirstVersion
      ? [`--out-format=json:${reportFile}`]
      : [`--output.json.path=${reportFile}`, '--path-mode=abs'];
    const uncapped = ['--max-issues-per-linter=0', '--max-same-issues=0'];
    return [
      'run',
      ...format,
      ...uncapped,
      '--fix=false',
      '--issues-exit-code=1',
      '--allow-serial-runners',
      ...packagesOf(files),
    ];
  },
  findingCodes: [1],
  read({ stdout }) {
    const issues = GolangciReport.parse(JSON.parse(stdout)).Issues ?? [];
    const findings = issues.flatMap(({ FromLinter: rule, Text: message, Severity, Pos }): Finding[] => {
      // The compiler's own lines may come as one issue, at the top of some file of the package.
      const quoted = rule === 'typecheck' ? compileErrorsIn(message) : [];
      if (quoted.length > 0) return quoted;
      const severity = rule === 'typecheck' || Severity === 'error' ? 'error' : 'warning';
      return [{ path: Pos.Filename, line: Pos.Line || 1, column: Pos.Column || undefined, severity, rule, message }];
    });
    return { findings, gaps: issues.some(({ FromLinter }) => FromLinter === 'typecheck') ? [NOT_COMPILED] : [] };
  },
};
