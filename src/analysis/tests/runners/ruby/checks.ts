import { groupedBy } from '../../../../facts/grouping.js';
import { foldersAbove } from '../../../../workspace/paths.js';
import type { Checkout } from '../../checkout.js';
import type { Check } from '../runner.js';
import { lineIn, pathFrom } from '../shell.js';
import { rubyLine } from './projects.js';

const MAX_LISTED_FILES = 20;
/** `ruby -c` reads only its first file. */
const COMPILE = '.each { |f| RubyVM::InstructionSequence.compile_file(f) }';

export function rubyChecks(checkout: Checkout, paths: readonly string[], isBrief: boolean): Check[] {
  const sources = paths.filter((path) => checkout.snapshot.files.get(path));
  if (sources.length === 0) return [];
  const isLong = isBrief || sources.length > MAX_LISTED_FILES;
  const files = sources.map((path) => pathFrom('', path));
  const listed = files.length === 1 ? ['-c', ...files] : ['-e', `ARGV${COMPILE}`, ...files];
  const all = ['-e', `Dir["**/*.rb"].grep_v(/(vendor|templates|fixtures)./)${COMPILE}`];
  const checksWith = (kind: Check['kind'], settings: string, words: readonly string[], takesFiles: boolean): Check[] =>
    [...groupedBy(sources, (path) => foldersAbove(path).find((above) => checkout.has(above, settings)))].flatMap(
      ([folder, own]) => {
        if (folder === undefined) return [];
        const places = takesFiles && !isLong ? ['--force-exclusion', ...own.map((path) => pathFrom(folder, path))] : [];
        return { kind, line: rubyLine(checkout, folder, [...words, ...places]) };
      },
    );
  return [
    { kind: 'build', line: lineIn('', ['ruby', ...(isLong ? all : listed)]) },
    ...checksWith('build', 'sorbet/config', ['srb', 'tc'], false),
    ...checksWith('lint', '.rubocop.yml', ['rubocop'], true),
    ...checksWith('lint', '.standard.yml', ['standardrb'], true),
  ];
}
