import * as z from 'zod';
import type { Runner } from '../runner.js';
import * as tools from '../tools.js';

const RubocopReport = z.object({
  files: z.array(
    z.object({
      path: z.string(),
      offenses: z.array(
        z.object({
          severity: z.string(),
          message: z.string(),
          cop_name: z.string(),
          location: z.object({ line: z.number(), column: z.number() }),
        }),
      ),
    }),
  ),
});

export const rubocop: Runner = {
  ...tools.rubocop,
  kind: 'linter',
  when: 'edit',
  args: ({ files }) => ['--format=json', '--force-exclusion', ...files.map(tools.rubocopName)],
  findingCodes: [1],
  read: ({ stdout, stderr }) => ({
    findings: RubocopReport.parse(JSON.parse(stdout)).files.flatMap(({ path, offenses }) =>
      offenses.map(({ severity, message, cop_name, location }) => ({
        path,
        ...location,
        severity: severity === 'error' || severity === 'fatal' ? 'error' : severity === 'info' ? 'info' : 'warning',
        rule: cop_name,
        message: message.replace(`${cop_name}: `, '').replace(/\n.*/s, ''),
      })),
    ),
    gaps: [...stderr.matchAll(/^An error occurred while (\S+) cop was inspecting (.+?)(?::\d+:\d+)?\.$/gm)].map(
      ([, cop, path = '']) => ({ paths: [path], state: 'partial', reason: `${cop} crashed` }),
    ),
  }),
};
