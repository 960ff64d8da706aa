/** The answer of `read_file_by_lines`. */
import { readLines } from '../../search/text/text-file.js';
import { findReadable, shownPathOf } from '../../toolkit/readable-paths.js';
import type { Part } from '../../toolkit/report.js';
import type { FilesContext } from '../../toolkit/tool.js';
import { counted, quoted } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { numberedLines } from '../core/lists/source.js';
import { unreadableFile, writtenPath } from './file-wording.js';

interface LinesArguments {
  readonly file_path: string;
  readonly start_line?: number | undefined;
  readonly end_line?: number | undefined;
}

const DEFAULT_LINES = 100;

export function linesReport(args: LinesArguments, { area }: FilesContext): Part[] {
  const { file_path: written, start_line: start = 1, end_line: asked = start + DEFAULT_LINES - 1 } = args;
  const { real, isFolder } = findReadable(area, written);
  if (isFolder) throw new InputError('invalid_argument', `${quoted(written)} is a folder; list it with glob.`);
  const all = readLines(real);
  if (typeof all === 'string') throw unreadableFile(written, all);
  const length = counted(all.length, 'line');
  if (start > Math.max(all.length, 1))
    throw new InputError(
      'invalid_argument',
      `"start_line" ${start} is past the end: ${quoted(written)} has ${length}.`,
    );

  const [file, end] = [shownPathOf(area, real), Math.min(asked, all.length)];
  const { lines, notices } = numberedLines(all, [[start, end]]);
  const text = `${writtenPath(file)}${end === 0 ? ' is empty' : `:${start}-${end} of ${length}`}`;
  return [
    { text, data: { file, start_line: start, end_line: end, total_lines: all.length } },
    { name: 'lines', sections: [lines] },
    ...notices,
  ];
}
