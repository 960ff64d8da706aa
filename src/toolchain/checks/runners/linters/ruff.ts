import * as z from 'zod';
import type { Runner } from '../runner.js';
import * as tools from '../tools.js';

const RuffReport = z.array(
  z.object({
    code: z.string().nullable(),
    message: z.string(),
    filename: z.string(),
    location: z.object({ row: z.number(), column: z.number() }),
  }),
);
// Ruff gives all rules one level. These mean that Python rejects the file, or that a name is undefined.
const ERRORS = /^(?:invalid-syntax|E999|F70[12467]|F82[123])$/;
const UNREADABLE = 'E902';

export const ruff: Runner = {
  ...tools.ruff,
  kind: 'linter',
  when: 'edit',
  // A project's configuration can turn fixing on.
  args: ({ files }) => [
    'check',
    '--output-format=json',
    '--no-fix',
    '--no-fix-only',
    '--no-cache',
    '--force-exclude',
    ...files,
  ],
  findingCodes: [1],
  read({ stdout, stderr }) {
    const all = RuffReport.parse(JSON.parse(stdout));
    // Where that rule is off, a file that cannot be read is only logged.
    const logged = [...stderr.matchAll(/^warning: Failed to lint (.+?): (.+)$/gm)];
    const unread = [
      ...all.filter(({ code }) => code === UNREADABLE),
      ...logged.map(([, filename = '', message = '']) => ({ filename, message })),
    ];
    return {
      findings: all
        .filter(({ code }) => code !== UNREADABLE)
        .map(({ code, message, filename, location }) => ({
          path: filename,
          line: location.row,
          column: location.column,
          severity: code === null || ERRORS.test(code) ? 'error' : 'warning',
          rule: code ?? undefined,
          message,
        })),
      gaps: unread.map(({ filename, message }) => ({ paths: [filename], state: 'unavailable', reason: message })),
    };
  },
};
