/** Runs `sextant security`, and holds its result against the gate. */
import { readFileSync } from 'node:fs';
import { isAtLeast } from '../../../analysis/security/assessment.js';
import type { Severity } from '../../../analysis/security/model.js';
import { sarifOf } from '../../../analysis/security/sarif.js';
import { VERSION } from '../../../app/version.js';
import { isNotice } from '../../../toolkit/report.js';
import { severityText } from '../../../toolkit/rows/security-rows.js';
import { assessedReport } from '../../../toolsets/security/findings-report.js';
import { decodeText } from '../../../workspace/decoding.js';
import { InputError } from '../../../workspace/input-error.js';
import { errorCodeOf } from '../../../workspace/system-error.js';
import { print } from '../output.js';
import { markdownOf, wholeAnswer } from '../whole-report.js';
import { withRepository } from '../with-repository.js';

export interface SecurityFlags {
  readonly format: 'text' | 'markdown' | 'json' | 'sarif';
  readonly json?: boolean;
  readonly minSeverity?: Severity;
  readonly failOn?: Severity;
  readonly import?: readonly string[];
}

function readLog(file: string): string {
  try {
    return decodeText(readFileSync(file)) ?? '';
  } catch (error) {
    throw new InputError('invalid_argument', `${file} cannot be read (${errorCodeOf(error)}); give a SARIF file.`);
  }
}

export function runSecurity(root: string | undefined, path: string | undefined, flags: SecurityFlags): Promise<void> {
  const { minSeverity = 'medium', failOn } = flags;
  const format = flags.json ? 'json' : flags.format;
  const logs = new Map((flags.import ?? []).map((file) => [file, readLog(file)]));
  // What fails the gate is always listed.
  const least = failOn !== undefined && isAtLeast(minSeverity, failOn) ? failOn : minSeverity;
  return withRepository(
    root,
    (repository, waiting) =>
      repository.inspect(async (context) => {
        const { assessment, parts } = await assessedReport({ path, min_severity: least }, context, logs);
        const all = [...assessment.findings, ...assessment.vulnerabilities];
        const failed = all.filter(
          ({ severity, suppression }) => failOn !== undefined && !suppression && isAtLeast(severity, failOn),
        );
        if (format === 'sarif')
          return {
            failed,
            output: JSON.stringify(
              sarifOf(
                assessment,
                parts.filter(isNotice).map(({ note }) => note),
                VERSION,
              ),
              null,
              2,
            ),
          };
        if (format === 'markdown') return { failed, output: markdownOf('Security report', parts) };
        const { text, data } = wholeAnswer(parts);
        return { failed, output: format === 'json' ? JSON.stringify(data) : text };
      }, waiting),
    async ({ failed, output }) => {
      await print(output);
      if (failed.length === 0) return;
      console.error(`sextant: the report fails --fail-on ${failOn}: ${severityText(failed)}.`);
      process.exitCode = 1;
    },
  );
}
