/** The patterns by which an organisation narrows what is indexed of a repository. */
import { quoted } from '../../toolkit/wording.js';
import type { FileSelection } from '../../workspace/config.js';
import { compileGlobs } from '../../workspace/globs.js';
import { InputError } from '../../workspace/input-error.js';
import type { Repository } from '../access/principal.js';

/** What is undefined stays as it is, and null clears it. */
export type SelectionChanges = { readonly [Key in keyof FileSelection]?: readonly string[] | null | undefined };

const MAX_PATTERNS = 100;
const MAX_LENGTH = 200;

export function selectionOf({ file_selection }: Pick<Repository, 'file_selection'>): FileSelection {
  return file_selection === null ? { include: [], exclude: [] } : (JSON.parse(file_selection) as FileSelection);
}

function isUsable(pattern: string): boolean {
  const isOutside = /^!?(?:[a-z]:[\\/]|(?:.*[\\/])?\.\.(?:[\\/]|$))/i.test(pattern);
  if (pattern.length > MAX_LENGTH || isOutside || /\p{Cc}/u.test(pattern)) return false;
  try {
    compileGlobs([pattern]);
    return true;
  } catch {
    return false;
  }
}

function checked(name: string, written: readonly string[]): string[] {
  const patterns = written.map((each) => each.trim()).filter((each) => each !== '');
  if (patterns.length > MAX_PATTERNS)
    throw new InputError('invalid_argument', `"${name}" takes at most ${MAX_PATTERNS} patterns.`);
  const unusable = patterns.find((each) => !isUsable(each));
  if (unusable === undefined) return patterns;
  throw new InputError(
    'invalid_argument',
    `${quoted(unusable)} in "${name}" is no usable pattern; write it as in .gitignore, inside the repository and in at most ${MAX_LENGTH} characters.`,
  );
}

/** As it is stored. Equal selections have equal text, and none at all is null. */
export function changedSelection(repository: Repository, changes: SelectionChanges): string | null {
  const before = selectionOf(repository);
  const after = (key: keyof FileSelection): readonly string[] =>
    changes[key] === undefined ? before[key] : checked(key, changes[key] ?? []);
  const [include, exclude] = [after('include'), after('exclude')];
  return include.length + exclude.length === 0 ? null : JSON.stringify({ include, exclude });
}
