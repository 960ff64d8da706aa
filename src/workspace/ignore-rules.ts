/** Nested `.gitignore` files, for a walk that has no git to ask. */
import ignore, { type Ignore } from 'ignore';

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
  return [{ offset: folder === '' ? 0 : folder.length + 1, patterns: newPatterns().add(text) }, ...rules];
}

/** A folder's path must end with a slash. */
export function isIgnored(rules: IgnoreRules, path: string): boolean {
  for (const { offset, patterns } of rules) {
    const { ignored, unignored } = patterns.test(path.slice(offset));
    if (ignored || unignored) return ignored;
  }
  return false;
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
