/** The outside linters, scanners, fixers and formatters. */
import type { CheckedWorkspace, Checker, Rewriter } from '../checker.js';
import { clippy } from './linters/clippy.js';
import { golangciLint, goVet } from './linters/go.js';
import { rubocop } from './linters/rubocop.js';
import { ruff } from './linters/ruff.js';
import { biome, eslint, oxlint, stylelint } from './linters/web.js';
import { fixersOf, formattersOf } from './rewriters/filter.js';
import { FIXERS } from './rewriters/fixers.js';
import { FORMATTERS } from './rewriters/formatters.js';
import { checkerOf, type Runner } from './runner.js';
import { customRunner, type CustomCommand } from './scanners/custom.js';
import { gitleaks, semgrep, typos, zizmor } from './scanners/local.js';
import { govulncheck, trivy } from './scanners/vulnerabilities.js';

export const RUNNERS: readonly Runner[] = [
  eslint,
  biome,
  oxlint,
  stylelint,
  ruff,
  goVet,
  golangciLint,
  clippy,
  rubocop,
  gitleaks,
  semgrep,
  zizmor,
  typos,
  trivy,
  govulncheck,
];

/** A user's command takes the place of a runner of the same name. */
export function runnersFor(workspace: CheckedWorkspace, custom: Readonly<Record<string, CustomCommand>>): Checker[] {
  const own = Object.entries(custom).map(([name, command]) => customRunner(name, command));
  const builtIn = RUNNERS.filter((runner) => !own.some(({ name }) => name === runner.name));
  return [...builtIn, ...own].map((runner) => checkerOf(runner, workspace));
}

/** In the order to apply them: fixes, and then at most one formatter for a file. */
export function rewritersFor(workspace: CheckedWorkspace): Rewriter[] {
  return [...fixersOf(FIXERS, workspace), ...formattersOf(FORMATTERS, workspace)];
}
