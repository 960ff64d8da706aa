/** Runs `sextant review`, and holds its result against the gates. */
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Review } from '../../analysis/change/review/review.js';
import { counted } from '../../toolkit/wording.js';
import { reviewReport, type Harm } from '../../toolsets/core/change/review/report.js';
import { decodeKeepingLineEnds } from '../../workspace/decoding.js';
import { InputError } from '../../workspace/input-error.js';
import { print } from './output.js';
import { markdownOf, wholeAnswer } from './whole-report.js';
import { withRepository } from './with-repository.js';

export interface ReviewFlags {
  readonly base?: string;
  readonly head?: string;
  readonly diff?: string;
  readonly coverage?: readonly string[];
  readonly junit?: readonly string[];
  readonly format: 'text' | 'markdown' | 'json';
  readonly json?: boolean;
  readonly failOn?: readonly string[];
}

/** Gives the reason why the review fails it, if it does. */
type Gate = (review: Review, harm: Harm) => string | false;

const LEVELS = ['low', 'medium', 'high'] as const;

const GATES = new Map<string, Gate>([
  ['broken', ({ broken }) => broken.length > 0 && counted(broken.length, 'broken reference')],
  ['untested', ({ exportedUntested: { length } }) => length > 0 && counted(length, 'untested public function')],
  ['security', (_, { serious }) => serious > 0 && counted(serious, 'serious new security finding')],
  ['license', (_, { licenceConflicts: count }) => count > 0 && counted(count, 'new licence conflict')],
  ...LEVELS.map((least, rank): [string, Gate] => [
    least,
    ({ change, level }) => change.files.length > 0 && LEVELS.indexOf(level) >= rank && `the risk is ${level}`,
  ]),
]);

function gateNamed(name: string): Gate {
  const gate = GATES.get(name.toLowerCase());
  if (gate) return gate;
  throw new InputError('invalid_argument', `--fail-on takes ${[...GATES.keys()].join(', ')}, not "${name}".`);
}

export async function readDiff(file: string): Promise<string> {
  const bytes = await (file === '-' ? buffer(process.stdin) : readFile(file)).catch((error: NodeJS.ErrnoException) => {
    throw new InputError(
      'invalid_argument',
      `The diff ${file} cannot be read (${error.code}); give a file, or - for stdin.`,
    );
  });
  const text = decodeKeepingLineEnds(bytes);
  if (text === undefined)
    throw new InputError('bad_diff', `The diff ${file} is not text; give the output of \`git diff\`.`);
  // An empty diff is an empty change, where no diff would mean the current one.
  return text || '\n';
}

export async function runReview(root: string | undefined, flags: ReviewFlags): Promise<void> {
  const { base, head, failOn = [] } = flags;
  const gates = failOn.map((name) => ({ name, gate: gateNamed(name) }));
  if (head !== undefined && base === undefined)
    throw new InputError('missing_argument', '--head needs --base, the git ref to compare it with.');
  // An unset variable in a CI script must not turn the review into that of another change.
  if ([base, head].some((ref) => ref?.trim() === ''))
    throw new InputError('invalid_argument', '--base and --head take a git ref, and one of them is empty.');
  const request = { base, head, diff: flags.diff === undefined ? undefined : await readDiff(flags.diff) };
  const reports = {
    coverage: flags.coverage?.map((file) => resolve(file)),
    junit: flags.junit?.map((file) => resolve(file)),
  };
  const format = flags.json ? 'json' : flags.format;
  await withRepository(
    root,
    (repository, waiting) =>
      repository.inspect(async (context) => {
        const { review, harm, parts } = await reviewReport(context, request, { isThorough: true, reports });
        const failed = gates.flatMap(({ name, gate }) => {
          const reason = gate(review, harm);
          return reason ? { gate: name, reason } : [];
        });
        // Rows read source, so they are written while a stale file can still start the question again.
        if (format === 'markdown') return { failed, output: markdownOf('Change review', parts) };
        const { text, data } = wholeAnswer(parts);
        return { failed, output: format === 'json' ? JSON.stringify({ ...data, failed_gates: failed }) : text };
      }, waiting),
    async ({ failed, output }) => {
      await print(output);
      if (failed.length === 0) return;
      console.error(
        `sextant: the review fails --fail-on: ${[...new Set(failed.map(({ reason }) => reason))].join('; ')}.`,
      );
      process.exitCode = 1;
    },
  );
}
