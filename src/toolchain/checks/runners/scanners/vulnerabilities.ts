/** The scanners that fetch a database of vulnerabilities, and so run only in a full scan. */
import type { Runner } from '../runner.js';
import { onPath } from '../tool.js';
import { go } from '../tools.js';
import { ANY_FILE } from './local.js';
import { sarifReport } from './sarif-report.js';

// The lines of a message that the finding's path and rule already give.
const REPEATED = /^(?:Artifact:|Type:|Vulnerability |Link:)/;

export const trivy: Runner = {
  name: 'trivy',
  files: ANY_FILE,
  find: onPath('trivy'),
  install: 'see https://trivy.dev/docs/latest/getting-started/installation',
  env: () => ({ TRIVY_DISABLE_TELEMETRY: 'true', TRIVY_SKIP_VERSION_CHECK: 'true' }),
  kind: 'scanner',
  when: 'full',
  crossesFiles: true,
  takes: 'folder',
  args: ({ reportFile }) => [
    'fs',
    '--quiet',
    '--scanners=vuln,misconfig,secret',
    '--exit-code=0',
    '--format=sarif',
    `--output=${reportFile}`,
    '.',
  ],
  findingCodes: [],
  read(output, folder) {
    const report = sarifReport(output, folder);
    const brief = (message: string): string =>
      message
        .split('\n')
        .filter((line) => !REPEATED.test(line))
        .join('; ');
    return { ...report, findings: report.findings.map((finding) => ({ ...finding, message: brief(finding.message) })) };
  },
};

export const govulncheck: Runner = {
  ...go,
  name: 'govulncheck',
  files: new RegExp(`${go.files.source}|(?:^|/)go\\.mod$`),
  find: onPath('govulncheck'),
  install: 'go install golang.org/x/vuln/cmd/govulncheck@latest',
  kind: 'scanner',
  when: 'full',
  crossesFiles: true,
  takes: 'folder',
  args: () => ['-format=sarif', './...'],
  findingCodes: [],
  read: sarifReport,
};
