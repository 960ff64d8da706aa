/** Works out the bytes that a replacement would write. It writes nothing. */
import { createHash } from 'node:crypto';
import { StaleSourceError } from '../../../graph/source-lines.js';
import { applyEdits, type Rewrite } from '../../../search/syntax/protocol.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { someOf } from '../../../toolkit/wording.js';
import { decodeText } from '../../../workspace/decoding.js';
import { InputError } from '../../../workspace/input-error.js';
import { toWorkspacePath } from '../../../workspace/paths.js';
import { lineChangesOf, type LineChange } from '../../../workspace/rewriting/line-changes.js';
import { spliceLines } from '../../../workspace/rewriting/splice.js';
import { readUnlinked, type FileChange } from '../../../workspace/rewriting/transaction.js';
import type { ReplaceArguments } from './arguments.js';
import { scan, type Hit, type Scan } from './scan.js';

// It guards against accidents, and a model has to copy it.
const TOKEN_LENGTH = 12;

export interface PlannedFile extends FileChange {
  readonly lines: readonly LineChange[];
  readonly rewrite: Rewrite;
}

export interface Plan {
  readonly args: ReplaceArguments;
  readonly found: Scan;
  readonly files: readonly PlannedFile[];
  /** Links with a match. What they lead to is changed only under its own name. */
  readonly links: readonly string[];
  /** As `path:line` of the new text. */
  readonly broken: readonly string[];
  /** Differs when any of the files does, before or after. */
  readonly token: string;
}

function plannedFile(root: string, { path, text }: Hit, rewrite: Rewrite): PlannedFile {
  const before = readUnlinked(root, path);
  if (!before || decodeText(before) !== text) throw new StaleSourceError(path);
  const lines = lineChangesOf(text, rewrite.edits);
  return { path, before, after: spliceLines(path, before, lines, applyEdits(text, rewrite.edits)), lines, rewrite };
}

function tokenOf(files: readonly FileChange[]): string {
  const hash = createHash('sha256');
  for (const { path, before, after } of files)
    hash.update(`${path}\0${before.length}\0${after.length}\0`).update(before).update(after);
  return hash.digest('hex').slice(0, TOKEN_LENGTH);
}

function requireApplicable({ args, found, token, broken }: Plan): void {
  const refuse = (code: string, cause: string, remedy: string): never => {
    throw new InputError(code, `Nothing was written: ${cause}. ${remedy}.`);
  };
  if (found.cutShort !== undefined)
    refuse('incomplete_search', `not every file was searched (${found.cutShort})`, 'Narrow it with "paths"');
  if (args.token !== undefined && args.token.trim() !== token)
    refuse(
      'file_changed',
      'a file, or the call, has changed since the preview that gave this token',
      'Preview it again',
    );
  if (broken.length > 0 && !args.allow_syntax_errors)
    refuse(
      'broken_rewrite',
      `the new code does not parse at ${someOf(broken, 3)}`,
      'Mend it, or set allow_syntax_errors',
    );
}

export async function planReplacement(args: ReplaceArguments, context: ToolContext): Promise<Plan> {
  const { root } = context.project;
  const found = await scan(args, context, { rewrites: true });
  const files: PlannedFile[] = [];
  const links: string[] = [];
  for (const hit of found.hits) {
    if (!hit.rewrite?.edits.length) continue;
    // Outside Windows a name may hold a backslash, which a written path takes for a slash.
    if (toWorkspacePath(root, hit.path) === hit.path.replaceAll('\\', '/'))
      files.push(plannedFile(root, hit, hit.rewrite));
    else links.push(hit.path);
  }
  const broken = files.flatMap(({ path, rewrite }) => (rewrite.brokenLine ? `${path}:${rewrite.brokenLine}` : []));
  const plan = { args, found, files, links, broken, token: tokenOf(files) };
  if (args.apply) requireApplicable(plan);
  return plan;
}
