/** Nested `.gitignore` files, for a walk that has no git to ask. */
import ignore, { type Ignore } from 'ignore';
import { childOf } from './paths.js';

interface IgnoreFile {
  /** The length of the folder's path with its slash: what to cut from a path that it judges. */
  readonly offset: number;
  readonly patterns: Ignore;
}

/** The files that apply in one folder, nearest first. */
export type IgnoreRules = readonly IgnoreFile[];

function newPatterns(): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true });
}

export function withIgnoreFile(rules: IgnoreRules, folder: string, text: string): IgnoreRules {
  const file = childOf(folder, '.gitignore');
  const lines = text.split(/\r?\n/).map((pattern, at) => ({ pattern, mark: `${file}:${at + 1}` }));
  return [{ offset: folder === '' ? 0 : folder.length + 1, patterns: newPatterns().add(lines) }, ...rules];
}

export interface IgnoreLine {
  /** `file:line`. */
  readonly place: string;
  readonly pattern: string;
}

/** The line that ignores a path, if one does. A folder's path must end with a slash. */
export function ignoringLine(rules: IgnoreRules, path: string): IgnoreLine | undefined {
  for (const { offset, patterns } of rules) {
    const { ignored, unignored, rule } = patterns.test(path.slice(offset));
    if (ignored) return { place: rule?.mark ?? '.gitignore', pattern: rule?.pattern ?? '' };
    if (unignored) break;
  }
  return undefined;
}

export function isIgnored(rules: IgnoreRules, path: string): boolean {
  return ignoringLine(rules, path) !== undefined;
}

/** When a nearer file brought a folder back, a farther one must stop ignoring its contents for the folder's sake. */
export function rulesInside(rules: IgnoreRules, folder: string): IgnoreRules {
  return rules.map(({ offset, patterns }) => {
    const path = `${folder.slice(offset)}/`;
    if (!patterns.ignores(path)) return { offset, patterns };
    const exception = `!/${path.replace(/[\\*?[\]]/g, String.raw`\$&`)}`;
    return { offset, patterns: newPatterns().add(patterns).add(exception) };
  });
}
