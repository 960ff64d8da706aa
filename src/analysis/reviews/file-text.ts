/** The text of files that comments are about, in the working tree and at a commit. */
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import { redacted } from '../../records/redaction.js';
import { decodeText } from '../../workspace/decoding.js';
import { versionsAt } from '../../workspace/revisions/trees.js';
import { readText } from '../../workspace/source-text.js';
import { withholdingOf } from '../documents/outlines/formats.js';

export interface Worktree {
  readonly snapshot: Snapshot;
  readonly project: Project;
}

// Room for a large lock file, which an advisory is anchored in.
export const MAX_FILE_BYTES = 16 * 1024 * 1024;

const KEY_START = /-----BEGIN [A-Z ]*PRIVATE KEY/;
const KEY_BODY = /^\W*(?:[A-Za-z\d+/]+={0,2}(?:\\[rn])*\W*|(?:Proc-Type|DEK-Info|Version|Comment):.*)?$/;

/** A private key spans lines, so it is hidden line by line before the rest, and every line keeps its number. */
function withoutSecrets(lines: readonly string[]): string[] {
  let isInKey = false;
  const keyless = lines.map((line) => {
    const isStart = KEY_START.test(line);
    isInKey = !line.includes('-----END ') && (isStart || (isInKey && KEY_BODY.test(line)));
    return isStart ? redacted(line) : isInKey ? line.replace(/[A-Za-z\d+/].*/, '[redacted]') : line;
  });
  return redacted(keyless.join('\n')).split('\n');
}

/** In a file that is for secrets, any value may be one, whatever it looks like. */
export function withoutValuesOf(path: string, suggestion: string): string {
  return withholdingOf(path) === 'secret'
    ? suggestion.replace(/^\s*(?:export )?"?[\w.-]{1,60}"?\s*=.*$/gm, withoutValue)
    : suggestion;
}

function withoutValue(line: string): string {
  const [name = ''] = /^\s*(?:export )?"?[\w.-]{1,60}"?\s*[:=]\s*(?=[^\s=])/.exec(line) ?? [];
  return /\w/.test(line) ? `${name}[redacted]` : line;
}

export class FileText {
  #safeLines: readonly string[] | undefined;

  constructor(
    private readonly path: string,
    /** Only for comparing. */
    readonly lines: readonly string[],
    readonly lacksLastBreak = false,
  ) {}

  static of(path: string, text: string): FileText {
    return new FileText(path, text === '' ? [] : text.replace(/\n$/, '').split('\n'), !text.endsWith('\n'));
  }

  /** All that may be kept, shown or sent. */
  get safeLines(): readonly string[] {
    return (this.#safeLines ??=
      withholdingOf(this.path) === 'secret' ? this.lines.map(withoutValue) : withoutSecrets(this.lines));
  }
}

/** Undefined for what is not text, and for what is not in the file set: an ignored file may well hold secrets. */
export function textNow({ snapshot, project }: Worktree, path: string): FileText | undefined {
  if (snapshot.files.get(path)) return new FileText(path, snapshot.linesOf(path));
  const entry = project.view().entries.get(path);
  const text = entry && entry.size <= MAX_FILE_BYTES ? readText(project.root, path) : undefined;
  return text === undefined ? undefined : FileText.of(path, text);
}

/** Those of the paths that are text in the commit. Throws `GitError`. */
export async function textsAt(root: string, commit: string, paths: Iterable<string>): Promise<Map<string, FileText>> {
  const texts = new Map<string, FileText>();
  for (const [path, { content }] of await versionsAt(
    root,
    commit,
    [...new Set(paths)].filter(Boolean),
    MAX_FILE_BYTES,
  )) {
    const text = content instanceof Uint8Array ? decodeText(content) : undefined;
    if (text !== undefined) texts.set(path, FileText.of(path, text));
  }
  return texts;
}
