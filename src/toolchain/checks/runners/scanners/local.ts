/** The scanners that send and fetch nothing. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import ignore from 'ignore';
import * as z from 'zod';
import type { Finding, Gap } from '../../checker.js';
import { readSarif, SECRET_MESSAGE } from '../../sarif.js';
import type { Runner } from '../runner.js';
import { onPath, type Folder } from '../tool.js';
import { sarifReport } from './sarif-report.js';

export const ANY_FILE = /^/;

const GitleaksReport = z.array(z.object({ File: z.string(), StartLine: z.number(), RuleID: z.string() }));
// It exits with 1 when it fails, too, unless it is given another code for findings.
const LEAKS_CODE = 7;

export const gitleaks: Runner = {
  name: 'gitleaks',
  files: ANY_FILE,
  find: onPath('gitleaks'),
  install: 'go install github.com/zricethezav/gitleaks/v8@latest',
  kind: 'scanner',
  when: 'edit',
  isInert: true,
  takes: 'one path',
  args: ({ folder, files: [file = '.', second], reportFile }) => [
    'detect',
    '--no-git',
    '--no-banner',
    '--redact',
    // Its allowlists are matched against the path as it is given.
    `--source=${second === undefined ? file.replace(/^\.\//, '') : '.'}`,
    ...(folder.has('.gitleaks.toml') ? ['--config=.gitleaks.toml'] : []),
    `--exit-code=${LEAKS_CODE}`,
    '--report-format=json',
    `--report-path=${reportFile}`,
  ],
  findingCodes: [LEAKS_CODE],
  read: ({ stdout }) => ({
    findings: GitleaksReport.parse(JSON.parse(stdout)).map(({ File: path, StartLine, RuleID: rule }) => {
      return { path, line: StartLine || 1, severity: 'error', rule, message: SECRET_MESSAGE, isSecret: true };
    }),
  }),
};

const RULE_PLACES = ['opengrep', 'semgrep'].flatMap((tool) => [`.${tool}.yml`, `.${tool}.yaml`, `.${tool}`]);

/** A folder of rules is not in the file set, so the disk is asked. */
function rulesIn(folder: Folder): string[] {
  return RULE_PLACES.filter((name) =>
    name.endsWith('ml') ? folder.has(name) : folder.path === '' && existsSync(join(folder.absolute, name)),
  );
}

export const semgrep: Runner = {
  name: 'semgrep',
  files: ANY_FILE,
  isSetUpIn: (folder) => rulesIn(folder).length > 0,
  find: onPath('opengrep', 'semgrep'),
  install: 'pip install semgrep, and put rules in .semgrep.yml or .semgrep/',
  env: () => ({
    SEMGREP_SEND_METRICS: 'off',
    SEMGREP_ENABLE_VERSION_CHECK: '0',
    SEMGREP_APP_TOKEN: undefined,
    SEMGREP_RULES: undefined,
  }),
  kind: 'scanner',
  when: 'turn',
  args: ({ folder, files }) => [
    'scan',
    '--sarif',
    '--disable-version-check',
    '--no-rewrite-rule-ids',
    ...rulesIn(folder).map((name) => `--config=./${name}`),
    ...files,
  ],
  // It heeds this file only for those that it finds itself.
  async skipped({ folder, files }) {
    const ignored = ignore().add(folder.textOf('.semgrepignore'));
    return { files: files.filter((file) => ignored.ignores(file.slice('./'.length))) };
  },
  findingCodes: [],
  read(output, folder) {
    const { findings, gaps = [] } = sarifReport(output, folder);
    // A file that it could not parse, or gave up on, is only a warning, and is named only in the words.
    const unfinished = readSarif(output.stdout).warnings.map(({ message }): Gap => {
      const path = / (?:at line|on) (.+?)(?::\d+)?:$/.exec(message)?.[1];
      const isNamed = path !== undefined && folder.has(path);
      return { paths: isNamed ? [path] : undefined, state: 'partial', reason: message.replace(/:$/, '') };
    });
    return { findings, gaps: [...gaps, ...unfinished] };
  },
};

export const zizmor: Runner = {
  name: 'zizmor',
  files: /(?:^|\/)(?:\.github\/workflows\/[^/]+|action)\.ya?ml$/,
  find: onPath('zizmor'),
  install: 'pip install zizmor',
  kind: 'scanner',
  when: 'edit',
  isInert: true,
  // By default it passes over a file that it cannot parse.
  args: ({ files }) => ['--offline', '--strict-collection', '--format=sarif', ...files],
  findingCodes: [],
  read: sarifReport,
};

const TyposLine = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('typo'),
    path: z.string(),
    line_num: z.number().optional(),
    typo: z.string(),
    corrections: z.array(z.string()).nullable(),
  }),
  z.object({ type: z.literal('error'), path: z.string().optional(), msg: z.string() }),
  z.object({ type: z.literal('binary_file') }),
]);

export const typos: Runner = {
  name: 'typos',
  files: ANY_FILE,
  find: onPath('typos'),
  install: 'pip install typos',
  kind: 'scanner',
  when: 'edit',
  isInert: true,
  args: ({ files }) => ['--format=json', '--force-exclude', ...files],
  findingCodes: [2],
  read({ stdout }) {
    const findings: Finding[] = [];
    const gaps: Gap[] = [];
    for (const text of stdout.split('\n').filter(Boolean)) {
      const line = TyposLine.parse(JSON.parse(text));
      if (line.type === 'error')
        gaps.push({ paths: line.path ? [line.path] : undefined, state: 'unavailable', reason: line.msg });
      if (line.type !== 'typo') continue;
      const advice = line.corrections?.length ? `may mean \`${line.corrections.join('` or `')}\`` : 'is not allowed';
      const message = `\`${line.typo}\`${line.line_num ? '' : " in the file's name"} ${advice}`;
      findings.push({ path: line.path, line: line.line_num ?? 1, severity: 'info', rule: 'typo', message });
    }
    return { findings, gaps };
  },
};
