/** The linters' own safe fixes. */
import { join } from 'node:path';
import { z } from 'zod';
import * as tools from '../tools.js';
import type { Filter } from './filter.js';

const EslintFixes = z.array(z.object({ output: z.string().optional() }));

export const FIXERS: readonly Filter[] = [
  {
    ...tools.eslint,
    args: (file, folder) => [...tools.eslintOptions(folder), '--fix-dry-run', '--stdin', `--stdin-filename=${file}`],
    findingCodes: [1],
    textIn: ({ stdout }) => EslintFixes.parse(JSON.parse(stdout))[0]?.output,
  },
  {
    ...tools.biome('linter'),
    args: (file) => ['lint', '--write', `--stdin-file-path=${file}`],
  },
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
      '--stdin',
      `--stdin-filename=${file}`,
      ...tools.ignoreOptions(folder, '.stylelintignore'),
    ],
    findingCodes: [2],
  },
  {
    ...tools.rubocop,
    args: (file, folder) => [
      '-a',
      '--force-exclusion',
      '--stderr',
      '--format=quiet',
      '--stdin',
      join(folder.absolute, file),
    ],
    findingCodes: [1],
  },
];
