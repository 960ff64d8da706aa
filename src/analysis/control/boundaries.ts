/** What an intent may and may not touch. */
import { CONFIG_FILE, type WorkspaceConfig } from '../../workspace/config.js';
import { createFileRules } from '../../workspace/file-rules.js';
import { compileGlobs } from '../../workspace/globs.js';
import { InputError } from '../../workspace/input-error.js';
import { toWorkspacePath } from '../../workspace/paths.js';

/** Files, folders and globs, from the root. As it is stored. */
export interface Boundaries {
  readonly allowed: readonly string[];
  readonly related: readonly string[];
  readonly do_not_touch: readonly string[];
}

export interface Standing {
  readonly zone: 'forbidden' | 'allowed' | 'related' | 'outside';
  /** The pattern or built-in boundary that decided. */
  readonly rule?: string;
}

export const VENDORED_RULE = 'vendored files';

export function isGlob(pattern: string): boolean {
  return /[*?{[]/.test(pattern);
}

function normalized(root: string, input: string): string {
  const written = input.trim().replace(/^!/, '');
  if (written === '') throw new InputError('invalid_argument', 'A path is empty; write "." for the whole repository.');
  const path = toWorkspacePath(root, written) || '.';
  // `./*.md` is in the root alone, where `*.md` is at any depth.
  const isAnchored = isGlob(path) && !path.includes('/') && /[\\/]./.test(written);
  const pattern = `${input.trim().startsWith('!') ? '!' : ''}${isAnchored ? '/' : ''}${path}`;
  try {
    matcherOf([pattern]);
  } catch {
    throw new InputError(
      'invalid_argument',
      `"${written.slice(0, 80)}" is not a usable glob; write it as in .gitignore.`,
    );
  }
  return pattern;
}

/** Throws `InputError` for one that leads outside the root. */
export function patternsOf(root: string, inputs: readonly string[]): string[] {
  // The last of two equal patterns is the one that decides.
  return [...new Set(inputs.map((input) => normalized(root, input)).reverse())].reverse();
}

/** Gives the last pattern that matches, unless that is a `!`. Unlike in `.gitignore`, a plain name is in the root. */
export function matcherOf(patterns: readonly string[]): (path: string) => string | undefined {
  const rules = patterns.toReversed().map((pattern) => {
    const body = pattern.replace(/^!/, '');
    // A folder such as `app/[id]` looks like a glob, so both readings count.
    return { pattern, literal: body.replace(/^\//, ''), glob: isGlob(body) ? compileGlobs([body]) : undefined };
  });
  return (path) => {
    const found = rules.find(
      ({ literal, glob }) => literal === '.' || path === literal || path.startsWith(`${literal}/`) || glob?.(path),
    );
    return found?.pattern.startsWith('!') ? undefined : found?.pattern;
  };
}

export function patternsMatchingNone(patterns: readonly string[], paths: readonly string[]): string[] {
  return patterns.filter((pattern) => !pattern.startsWith('!') && !paths.some(matcherOf([pattern])));
}

/** A declared do-not-touch always wins. A built-in one yields to a pattern that names such files outright. */
export function judgeOf(boundaries: Boundaries, config: WorkspaceConfig): (path: string) => Standing {
  const [forbidding, allowing, relating] = [
    matcherOf(boundaries.do_not_touch),
    matcherOf(boundaries.allowed),
    matcherOf(boundaries.related),
  ];
  const rules = createFileRules(config);
  const builtInOf = (path: string): string | undefined =>
    path === CONFIG_FILE ? CONFIG_FILE : rules.labelsOf(path).vendored ? VENDORED_RULE : undefined;
  const outright = [...boundaries.allowed, ...boundaries.related].filter(
    (each) => builtInOf(each) ?? builtInOf(`${each}/file`),
  );
  const lifting = matcherOf(outright);
  return (path) => {
    const forbidden = forbidding(path) ?? (lifting(path) ? undefined : builtInOf(path));
    if (forbidden) return { zone: 'forbidden', rule: forbidden };
    const [allowed, related] = [allowing(path), relating(path)];
    if (allowed) return { zone: 'allowed', rule: allowed };
    return related ? { zone: 'related', rule: related } : { zone: 'outside' };
  };
}

/** The built-in boundaries that hold for some of these files, or for a configuration that is yet to be written. */
export function builtInBoundaries(boundaries: Boundaries, config: WorkspaceConfig, paths: Iterable<string>): string[] {
  const judge = judgeOf({ ...boundaries, do_not_touch: [] }, config);
  const standings = [CONFIG_FILE, ...paths].map(judge);
  return [...new Set(standings.flatMap(({ zone, rule }) => (zone === 'forbidden' && rule ? rule : [])))];
}
