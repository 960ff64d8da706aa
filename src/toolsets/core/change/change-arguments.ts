/** The ways in which a tool is told of a change. Several tools repeat this schema, so it is as short as it can be. */
import type { ChangeRequest } from '../../../analysis/change/model.js';
import { longText, pathList, text } from '../../../toolkit/arguments.js';
import { InputError } from '../../../workspace/input-error.js';

export const CHANGE_ARGUMENTS = {
  diff: longText().optional(),
  files: pathList().optional(),
  base: text().optional().describe('Git ref'),
  head: text().optional(),
};

export function checkChangeArguments({ diff, files, base, head }: ChangeRequest): void {
  if (diff && (files?.length || base !== undefined || head !== undefined)) {
    throw new InputError('invalid_argument', 'A "diff" is the whole change; leave out "files", "base" and "head".');
  }
  if (head !== undefined && base === undefined) {
    throw new InputError('missing_argument', '"head" needs "base", the git ref to compare it with.');
  }
}
