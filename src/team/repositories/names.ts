/** What users may call a repository and a branch. */
import { quoted } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';

const MAX_LENGTH = 200;
const NAME_PART = /^(?!\.\.?$)[\p{L}\p{M}\p{N}_.~%+-]+(?: [\p{L}\p{M}\p{N}_.~%+-]+)*$/u;
// The rules of git-check-ref-format.
const NOT_A_BRANCH = /[\p{Cc} ~^:?*[\\]|\.\.|@\{|\/\/|^[-/]|(?:^|\/)\.|[./]$|\.lock(?:$|\/)|^(?:@|HEAD)$/u;

/** A name is a segment of a route and a word in answers. */
export function isName(name: string): boolean {
  return name.length <= MAX_LENGTH && !name.startsWith('-') && name.split('/').every((part) => NAME_PART.test(part));
}

export function checkedName(name: string | undefined): string {
  if (name !== undefined && isName(name)) return name;
  throw new InputError(
    'invalid_argument',
    `Give it a "name" of at most ${MAX_LENGTH} letters, digits, dots, dashes and slashes, such as team/api.`,
  );
}

export function checkedBranch(written: string): string {
  const branch = written.trim().replace(/^refs\/heads\//, '');
  if (branch !== '' && branch.length <= MAX_LENGTH && !NOT_A_BRANCH.test(branch)) return branch;
  throw new InputError('invalid_argument', `${quoted(written)} is not the name of a branch.`);
}
