/** How repositories are named, and found by what people type. Case never matters. */
import { isAbsolute } from 'node:path';
import { quoted, someOf } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { nearestName } from '../../workspace/nearest-name.js';

interface Named {
  readonly name: string;
}

const MAX_NAME_LENGTH = 200;
const MAX_NAMES_SHOWN = 20;

export function isWrittenAsFolder(written: string): boolean {
  return isAbsolute(written) || /^(?:\.\.?|~)(?:[\\/]|$)/.test(written);
}

/** A comma would split the name in `--repos`. */
export function problemWithName(name: string): string | undefined {
  if (name.trim() === '') return 'is empty';
  if (name.length > MAX_NAME_LENGTH) return `is longer than ${MAX_NAME_LENGTH} characters`;
  if (/[,\p{Cc}]|^\s|\s$/u.test(name)) return 'has a comma, a control character or a space at one end';
  return isWrittenAsFolder(name) ? 'would be taken for a folder' : undefined;
}

export function folded(name: string): string {
  return name.normalize().toLowerCase();
}

export function listOfNames(repositories: readonly Named[]): string {
  return someOf(
    repositories.map(({ name }) => name),
    MAX_NAMES_SHOWN,
  );
}

/** The one with that whole name, or else the only one whose name ends in those parts. */
export function findByName<Each extends Named>(repositories: readonly Each[], written: string): Each | undefined {
  if (isWrittenAsFolder(written)) return undefined;
  const wanted = folded(written);
  const whole = repositories.find(({ name }) => folded(name) === wanted);
  const found = whole ? [whole] : repositories.filter(({ name }) => folded(name).endsWith(`/${wanted}`));
  if (found.length <= 1) return found[0];
  throw new InputError('ambiguous_repo', `${quoted(written)} ends several names; use one of: ${listOfNames(found)}.`);
}

/** A sentence, with a space before it, that offers these names and no others. Empty when there are none. */
export function offerOf(repositories: readonly Named[], written: string): string {
  if (repositories.length === 0) return '';
  const names = repositories.map(({ name }) => name);
  const lastParts = names.map((name) => name.slice(name.lastIndexOf('/') + 1));
  const spellings = isWrittenAsFolder(written) ? [] : [...names, ...lastParts];
  const nearest = nearestName(written.slice(0, MAX_NAME_LENGTH), spellings);
  if (nearest === undefined) return ` Use one of: ${listOfNames(repositories)}.`;
  return ` Did you mean "${names[spellings.indexOf(nearest) % names.length]}"?`;
}
