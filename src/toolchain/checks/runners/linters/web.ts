/** The linters of JavaScript, TypeScript and CSS. */
import * as z from 'zod';
import type { Runner } from '../runner.js';
import { fromNpm } from '../tool.js';
import * as tools from '../tools.js';

const EslintReport = z.array(
  z.object({
    filePath: z.string(),
    messages: z.array(
      z.object({
        ruleId: z.string().nullish(),
        severity: z.number(),
        message: z.string(),
        line: z.number().nullish(),
        column: z.number().nullish(),
      }),
    ),
  }),
);

export const eslint: Runner = {
  ...tools.eslint,
  kind: 'linter',
  when: 'edit',
  args: ({ folder, files }) => [...tools.eslintOptions(folder), ...files],
  findingCodes: [1],
  read: ({ stdout }) => ({
    findings: EslintReport.parse(JSON.parse(stdout)).flatMap(({ filePath, messages }) =>
      messages
        // The option that silences this is unknown to older versions.
        .filter(({ ruleId, message }) => ruleId || !message.startsWith('File ignored'))
        .map(({ ruleId, severity, message, line, column }) => ({
          path: filePath,
          line: line || 1,
          column: column ?? undefined,
          severity: severity === 2 ? 'error' : 'warning',
          rule: ruleId ?? undefined,
          message,
        })),
    ),
  }),
};

const CodeQualityReport = z.array(
  z.object({
    description: z.string(),
    check_name: z.string(),
    severity: z.string(),
    location: z.object({ path: z.string(), lines: z.object({ begin: z.number() }) }),
  }),
);

export const biome: Runner = {
  ...tools.biome('linter'),
  kind: 'linter',
  when: 'edit',
  // Biome's own JSON changes between versions, and GitLab's format does not.
  args: ({ files }) => ['lint', '--reporter=gitlab', '--max-diagnostics=none', '--no-errors-on-unmatched', ...files],
  findingCodes: [1],
  read: ({ stdout }) => ({
    findings: CodeQualityReport.parse(JSON.parse(stdout)).map(({ description, check_name, severity, location }) => ({
      path: location.path,
      line: location.lines.begin,
      severity: ['critical', 'blocker'].includes(severity) ? 'error' : severity === 'major' ? 'warning' : 'info',
      rule: check_name,
      message: description,
    })),
  }),
};

const OxlintReport = z.object({
  diagnostics: z.array(
    z.object({
      message: z.string(),
      code: z.string().optional(),
      severity: z.string(),
      filename: z.string(),
      labels: z.array(z.object({ span: z.object({ line: z.number(), column: z.number() }) })),
    }),
  ),
});
const OXLINT_CONFIGS = ['.oxlintrc.json', '.oxlintrc.jsonc', ...tools.scriptsNamed('oxlint.config')];

export const oxlint: Runner = {
  name: 'oxlint',
  files: tools.SCRIPTS,
  isSetUpIn: (folder) => folder.has(...OXLINT_CONFIGS) || tools.isDependency(folder, 'oxlint', OXLINT_CONFIGS),
  find: fromNpm('oxlint'),
  install: 'npm install --save-dev oxlint',
  kind: 'linter',
  when: 'edit',
  args: ({ files }) => ['--format=json', '--no-error-on-unmatched-pattern', ...files],
  findingCodes: [1],
  read: ({ stdout }) => ({
    findings: OxlintReport.parse(JSON.parse(stdout)).diagnostics.map(
      ({ message, code, severity, filename, labels }) => ({
        path: filename,
        line: labels[0]?.span.line ?? 1,
        column: labels[0]?.span.column,
        severity: severity === 'error' || severity === 'warning' ? severity : 'info',
        rule: code,
        message,
      }),
    ),
  }),
};

const StylelintReport = z.array(
  z.object({
    source: z.string(),
    invalidOptionWarnings: z.array(z.object({ text: z.string() })),
    warnings: z.array(
      z.object({
        line: z.number().optional(),
        column: z.number().optional(),
        rule: z.string(),
        severity: z.enum(['error', 'warning']),
        text: z.string(),
      }),
    ),
  }),
);

export const stylelint: Runner = {
  ...tools.stylelint,
  kind: 'linter',
  when: 'edit',
  // Which stream has the report depends on the version.
  args: ({ folder, files, reportFile }) => [
    '--formatter=json',
    '--allow-empty-input',
    `--output-file=${reportFile}`,
    ...tools.ignoreOptions(folder, '.stylelintignore'),
    ...files,
  ],
  findingCodes: [2],
  read({ stdout }) {
    const files = StylelintReport.parse(JSON.parse(stdout));
    return {
      findings: files.flatMap(({ source, warnings }) =>
        warnings.map(({ line = 1, column, rule, severity, text }) => {
          return { path: source, line, column, severity, rule, message: text.replace(` (${rule})`, '') };
        }),
      ),
      gaps: files.flatMap(({ source, invalidOptionWarnings }) =>
        invalidOptionWarnings.map(({ text }) => ({ paths: [source], state: 'partial', reason: text })),
      ),
    };
  },
};
