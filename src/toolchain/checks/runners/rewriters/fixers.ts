/** The linters' own safe fixes. */
import * as z from 'zod';
import * as tools from '../tools.js';
import { biomeFilter } from './biome.js';
import type { Filter } from './filter.js';

const EslintFixes = z.array(z.object({ output: z.string().optional() }));

export const FIXERS: readonly Filter[] = [
  {
    ...tools.eslint,
    args: (file, folder) => [...tools.eslintOptions(folder), '--fix-dry-run', '--stdin', `--stdin-filename=${file}`],
    findingCodes: [1],
    textIn: ({ stdout }) => EslintFixes.parse(JSON.parse(stdout))[0]?.output,
  },
  biomeFilter('linter', ['lint', '--write']),
  {
    ...tools.ruff,
    args: (file) => [
      'check',
      '--fix-only',
      '--no-unsafe-fixes',
      '--no-cache',
      '--force-exclude',
      `--stdin-filename=${file}`,
    ],
  },
  {
    ...tools.stylelint,
    args: (file, folder) => [
      '--fix',
      '--formatter=json',
      '--stdin',
      `--stdin-filename=${file}`,
      ...tools.ignoreOptions(folder, '.stylelintignore'),
    ],
    findingCodes: [2],
    textIn({ code, stdout }) {
      // Older versions print their report where they have no text to give. No style sheet starts so.
      const text = /^\[[{\]]/.test(stdout) ? '' : stdout;
      return text === '' && code === 0 ? undefined : text;
    },
  },
  {
    ...tools.rubocop,
    args: (file) => ['-a', '--force-exclusion', '--stderr', '--format=quiet', '--stdin', tools.rubocopName(file)],
    findingCodes: [1],
  },
];
