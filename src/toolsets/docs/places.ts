/** Whether a question is about a document. Questions about code pass through here, so it reads no file. */
import { formatOf } from '../../analysis/documents/formats.js';
import { PLAIN_TEXT, textFormatOf } from '../../analysis/documents/outlines/formats.js';
import { existsOnDisk, workspacePathOf } from '../../toolkit/file-lookup.js';
import { positionIn, unquoted } from '../../toolkit/symbol-lookup.js';
import type { ToolContext } from '../../toolkit/tool.js';

/** A document, and a line or an entry of it. */
export interface DocumentPlace {
  readonly file: string;
  readonly line?: number | undefined;
  readonly key?: string | undefined;
}

/** The workspace has a document at that path, or one whose path ends that way. */
export function isDocument({ snapshot, project }: ToolContext, input: string): boolean {
  if (!formatOf(input.trim())) return false;
  const path = workspacePathOf(snapshot, input);
  if (snapshot.files.get(path) || !formatOf(path)) return false;
  const { entries } = project.view();
  if (entries.has(path)) return true;
  return !existsOnDisk(snapshot, path) && [...entries.keys()].some((each) => each.endsWith(`/${path}`));
}

/** The path of the text file that is meant, where it is neither source nor a document. */
export function textFileAt({ snapshot, project }: ToolContext, input: string): string | undefined {
  const format = textFormatOf(input.trim());
  if (!format) return undefined;
  const { entries } = project.view();
  // A name that no format claims is more often a symbol's, so it has to be the whole path.
  const isLoose = format !== PLAIN_TEXT;
  const path = isLoose || /^\.?[/\\]|^\w:/.test(input) ? workspacePathOf(snapshot, input) : input.trim();
  const entry = entries.get(path);
  if (entry) return entry.info || entry.skipped ? undefined : path;
  const ending =
    isLoose && !existsOnDisk(snapshot, path) ? [...entries.keys()].filter((each) => each.endsWith(`/${path}`)) : [];
  return ending.length === 1 ? ending[0] : undefined;
}

/** Whether `file_outline` and `read_symbol` read it as something other than code. */
export function isText(context: ToolContext, input: string): boolean {
  return isDocument(context, input) || textFileAt(context, input) !== undefined;
}

/** Reads `path#key`, `path:line` or a path, where the path is a document's. */
export function documentPlaceIn(context: ToolContext, input: string, isKnown = isDocument): DocumentPlace | undefined {
  const written = unquoted(input);
  const position = positionIn(written);
  if (position && isKnown(context, position.file)) return position;
  // A path may hold a `#` too.
  for (let end = written.indexOf('#'); end >= 0; end = written.indexOf('#', end + 1)) {
    const file = written.slice(0, end);
    if (context.snapshot.files.get(file)) return undefined;
    if (isKnown(context, file)) return { file, key: written.slice(end + 1) };
  }
  // A script may be named like a function.
  return /[./]/.test(written) && isKnown(context, written) ? { file: written } : undefined;
}
