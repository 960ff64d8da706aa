/** A SARIF log as a runner's report. */
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Gap, Severity } from '../../checker.js';
import { readSarif, type SarifResult } from '../../sarif.js';
import type { Output } from '../run.js';
import type { Report } from '../runner.js';
import type { Folder } from '../tool.js';

// Where CVSS, and GitHub's `security-severity` after it, start to say "critical".
const CRITICAL_SCORE = 9;

function severityOf({ level, isSecret, securitySeverity }: SarifResult): Severity {
  if (isSecret || (securitySeverity ?? 0) >= CRITICAL_SCORE) return 'error';
  // Scanners call a high vulnerability an error too.
  if (level === 'error') return securitySeverity === undefined ? 'error' : 'warning';
  return level === 'warning' ? 'warning' : 'info';
}

export function sarifReport({ stdout }: Output, folder: Folder): Report {
  const { results, failures } = readSarif(stdout, (path) => existsSync(resolve(folder.absolute, path)));
  const gaps = failures.map(({ path, message }): Gap => ({
    paths: path ? [path] : undefined,
    state: 'partial',
    reason: message,
  }));
  const unplaced = results.find(({ path }) => path === undefined);
  if (unplaced) gaps.push({ state: 'partial', reason: `a finding names no file: ${unplaced.message}` });
  const findings = results.flatMap((result) => {
    const { path, line = 1, column, rule, message, isSecret } = result;
    return path === undefined
      ? []
      : [{ path, line, column, severity: severityOf(result), rule, message, ...(isSecret && { isSecret }) }];
  });
  return { findings, gaps };
}
