/** Whether a question is about a document. Questions about code pass through here, so it reads no file. */
import { formatOf } from '../../analysis/documents/formats.js';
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

/** Reads `path#key`, `path:line` or a path, where the path is a document's. */
export function documentPlaceIn(context: ToolContext, input: string): DocumentPlace | undefined {
  const written = unquoted(input);
  const position = positionIn(written);
  if (position && isDocument(context, position.file)) return position;
  // A path may hold a `#` too.
  for (let end = written.indexOf('#'); end >= 0; end = written.indexOf('#', end + 1)) {
    const file = written.slice(0, end);
    if (context.snapshot.files.get(file)) return undefined;
    if (isDocument(context, file)) return { file, key: written.slice(end + 1) };
  }
  return isDocument(context, written) ? { file: written } : undefined;
}
