import { groupedBy } from '../../../../facts/grouping.js';
import type { Checkout } from '../../checkout.js';
import type { Check } from '../runner.js';
import { lineIn, pathFrom, quote } from '../shell.js';
import { folderWith, programIn } from './projects.js';

const MAX_LISTED_FILES = 20;

/** Each with the files that configure it. Without paths, each checks what its configuration names. */
const LINTERS: readonly (readonly [settings: readonly string[], program: string, ...args: string[]])[] = [
  [['phpstan.neon', 'phpstan.neon.dist', 'phpstan.dist.neon'], 'phpstan', 'analyse', '--no-progress'],
  [['psalm.xml', 'psalm.xml.dist'], 'psalm', '--no-progress'],
  [['phpcs.xml', 'phpcs.xml.dist', '.phpcs.xml', '.phpcs.xml.dist'], 'phpcs'],
  [['.php-cs-fixer.php', '.php-cs-fixer.dist.php'], 'php-cs-fixer', 'fix', '--dry-run'],
  [['pint.json'], 'pint', '--test'],
];

/** Before version 8.3, `php -l` reads only its first file. */
function syntaxCheck(files: readonly string[], isBrief: boolean): string {
  if (isBrief || files.length > MAX_LISTED_FILES)
    return `find . -name vendor -prune -o -name '*.php' -print0 | xargs -0 -n 1 php -l`;
  const words = files.map((path) => quote(pathFrom('', path))).join(' ');
  return files.length === 1 ? `php -l ${words}` : `printf '%s\\0' ${words} | xargs -0 -n 1 php -l`;
}

export function phpChecks(checkout: Checkout, paths: readonly string[], isBrief: boolean): Check[] {
  const sources = paths.filter((path) => checkout.snapshot.files.get(path));
  const linters = LINTERS.flatMap(([settings, program, ...args]) =>
    [...groupedBy(paths, (path) => folderWith(checkout, path, settings)).keys()].flatMap((folder) =>
      folder === undefined ? [] : lineIn(folder, [programIn(checkout, folder, program), ...args]),
    ),
  );
  return [
    ...(sources.length > 0 ? [{ kind: 'build', line: syntaxCheck(sources, isBrief) } as const] : []),
    ...linters.map((line): Check => ({ kind: 'lint', line })),
  ];
}
