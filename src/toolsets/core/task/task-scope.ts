/** The files that a task is kept to. They need not be in the graph, since ranking reads other source too. */
import { filesAt, workspacePathOf } from '../../../toolkit/file-lookup.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { compileGlobs } from '../../../workspace/globs.js';
import { isWithin } from '../../../workspace/paths.js';

/** Those at a path, below it or matching it, or else the indexed files whose paths end that way. */
export function pathsAt({ project, snapshot }: ToolContext, written: string): string[] {
  const all = [...project.view().entries.keys()];
  const path = workspacePathOf(snapshot, written);
  const within = all.filter((each) => isWithin(each, path));
  if (within.length > 0) return within.sort();
  const selects = /[*?{[]/.test(written) ? compileGlobs([written]) : undefined;
  return selects ? all.filter((each) => selects(each)).sort() : filesAt(snapshot, written).map((file) => file.path);
}
