import { biome } from '../tools.js';
import type { Filter } from './filter.js';

/** Biome as a filter. Older versions print the text as they would for a terminal, with some characters replaced. */
export function biomeFilter(half: 'linter' | 'formatter', command: readonly string[]): Filter {
  return {
    ...biome(half),
    args: (file) => [...command, `--stdin-file-path=${file}`],
    findingCodes: [1],
    textIn({ code, stdout, stderr }) {
      if (stderr.includes('formatter is currently disabled')) return undefined;
      if (code !== 0) throw new Error('It gave up.');
      return stdout;
    },
    mayReplaceCharacters: true,
  };
}
