/** The files that a `//go:embed` pattern takes. */
import picomatch from 'picomatch';
import type { Surroundings } from '../../../facts/modules.js';
import { childPath } from '../../common/module-paths.js';

const ALL = 'all:';

/** A pattern that matches a folder takes what is below it, without names that start with `.` or `_` unless it says `all:`. */
export function embeddedFiles(around: Surroundings, written: string, folder: string): string[] {
  const takesHidden = written.startsWith(ALL);
  const pattern = takesHidden ? written.slice(ALL.length) : written;
  const elements = pattern.split('/');
  if (elements.some((element) => /^\.{0,2}$/.test(element))) return [];
  const matches = picomatch(pattern, { dot: true, nobrace: true, noext: true, noglobstar: true, nonegate: true });
  const wildcard = elements.findIndex((element) => /[*?[\\]/.test(element));
  const start = childPath(folder, elements.slice(0, wildcard < 0 ? -1 : wildcard).join('/'));
  return around.filesBelow(start).filter((path) => {
    const parts = (folder === '' ? path : path.slice(folder.length + 1)).split('/');
    const isHidden = parts.slice(elements.length).some((part) => /^[._]/.test(part));
    return (takesHidden || !isHidden) && matches(parts.slice(0, elements.length).join('/'));
  });
}
