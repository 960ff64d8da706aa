import { dirname, resolve } from 'node:path';
import * as z from 'zod';
import { pathWithin } from '../../../../workspace/paths.js';
import { foldersAbove } from '../../../installed.js';
import type { Finding } from '../../checker.js';
import type { Runner } from '../runner.js';
import { onPath } from '../tool.js';
import { cargo } from '../tools.js';

const Span = z.object({
  file_name: z.string(),
  line_start: z.number(),
  column_start: z.number(),
  is_primary: z.boolean(),
  get expansion() {
    return z.object({ span: Span }).nullable();
  },
});
const CompilerMessage = z.object({
  manifest_path: z.string(),
  message: z.object({
    message: z.string(),
    level: z.string(),
    code: z.object({ code: z.string() }).nullable(),
    spans: z.array(Span),
  }),
});
const Line = z.looseObject({ reason: z.string(), success: z.boolean().optional() });

function findingsOf({ manifest_path, message }: z.infer<typeof CompilerMessage>): Finding[] {
  let span = message.spans.find(({ is_primary }) => is_primary);
  // What is wrong inside a macro is shown where the macro is used.
  while (span?.expansion) span = span.expansion.span;
  if (!span) return [];
  // Names start at the root of Cargo's workspace, which is the package's folder or one above it.
  const home = dirname(manifest_path);
  const { file_name } = span;
  const candidates = foldersAbove(home).map((root) => resolve(root, file_name));
  return [
    {
      path: candidates.findLast((file) => pathWithin(home, file) !== undefined) ?? file_name,
      line: span.line_start,
      column: span.column_start,
      severity: message.level.startsWith('error') ? 'error' : message.level === 'warning' ? 'warning' : 'info',
      rule: message.code?.code,
      message: message.message,
    },
  ];
}

export const clippy: Runner = {
  ...cargo,
  name: 'clippy',
  find: () => onPath('cargo-clippy')() && onPath('cargo')(),
  install: 'rustup component add clippy',
  kind: 'linter',
  when: 'turn',
  crossesFiles: true,
  takes: 'folder',
  args: () => ['clippy', '--offline', '--quiet', '--all-targets', '--message-format=json'],
  findingCodes: [101],
  read({ stdout }) {
    // A procedural macro may print lines of its own.
    const lines = stdout
      .split('\n')
      .flatMap((line) => (line.startsWith('{"reason"') ? [Line.parse(JSON.parse(line))] : []));
    const end = lines.find(({ reason }) => reason === 'build-finished');
    const messages = lines.filter(({ reason }) => reason === 'compiler-message');
    const findings = messages.flatMap((line) => findingsOf(CompilerMessage.parse(line)));
    if (end?.success) return { findings };
    if (!end || !findings.some(({ severity }) => severity === 'error')) throw new Error('The build did not finish.');
    return {
      findings,
      gaps: [{ state: 'partial', reason: 'the build stopped at an error, so some lints did not run' }],
    };
  },
};
