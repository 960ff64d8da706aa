/** pi-lens's tools for finding and reading code. */
import { BUDGET, flag, integer, PAGING, pathList, SECTIONS, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';
import type { Tool } from '../../toolkit/tool.js';
import { InputError } from '../../workspace/input-error.js';
import { readSymbol } from '../core/read-symbol.js';
import { search } from '../core/search.js';
import { repoOverview } from '../repos/repo-overview.js';
import { adapt, PATH_ALIASES, PATHS_ALIASES, TOOLSET } from './adapter.js';

const PATH = text().describe('A file, from the root');

/** `search` takes one file, folder or glob. */
function asOnePattern(paths: readonly string[]): string | undefined {
  if (paths.length <= 1) return paths[0];
  const trimmed = paths.map((path) => path.replace(/^\.\/|\/$/g, ''));
  return `{${trimmed.flatMap((path) => [path, `${path}/**`]).join(',')}}`;
}

export const READING_TOOLS: readonly Tool[] = [
  adapt(search, {
    name: 'symbol_search',
    title: 'Search symbols',
    description: 'Ranked declarations for a name or a few words. Follow it with module_report, then read_symbol.',
    input: {
      query: text().describe('A name or a few words'),
      paths: pathList().optional().describe('Files, folders or globs'),
      lang: text().optional().describe('Such as ts or python'),
      ...PAGING,
    },
    aliases: { ...PATHS_ALIASES, language: 'lang' },
    translate: ({ paths = [], lang, ...rest }) => ({ ...rest, path: asOnePattern(paths), language: lang }),
  }),
  defineTool({
    name: 'module_report',
    toolset: TOOLSET,
    title: 'Report on a module',
    description: "A file's imports, declarations, signatures, decorators, callbacks and importers, without its bodies.",
    input: {
      path: PATH,
      blastRadius: flag().optional().describe('Also list every file that depends on it'),
      ...SECTIONS,
    },
    aliases: { ...PATH_ALIASES, blast_radius: 'blastRadius', cwd: 'repo' },
    subjectArguments: [],
    report: async ({ path, blastRadius = false }, context) =>
      (await import('./outlines.js')).moduleReport(path, blastRadius, context),
  }),
  adapt(readSymbol, {
    name: 'read_enclosing',
    title: 'Read around a line',
    description: 'The source of the smallest symbol or callback that holds a line, such as that of a finding.',
    input: {
      path: PATH,
      line: integer(1),
      maxLines: integer(1).optional().describe('The most lines to show'),
      offset: PAGING.offset,
      ...BUDGET,
    },
    aliases: { ...PATH_ALIASES, max_lines: 'maxLines' },
    translate: ({ path, maxLines, ...rest }) => ({ ...rest, file: path, max_lines: maxLines }),
  }),
  adapt(repoOverview, {
    name: 'project_report',
    title: 'Report on the project',
    description: 'Use once in an unfamiliar project: languages, a reading tour, subsystems, entry points and hubs.',
    input: repoOverview.input.shape,
  }),
  defineTool({
    name: 'ast_grep_outline',
    toolset: TOOLSET,
    title: 'Outline files',
    description: 'The declarations of some files or folders, with signatures and line ranges.',
    input: { paths: pathList().describe('Files or folders, from the root'), ...PAGING },
    aliases: { ...PATHS_ALIASES, cwd: 'repo' },
    check({ paths }) {
      if (paths.length === 0) throw new InputError('missing_argument', 'ast_grep_outline needs a path in "paths".');
    },
    report: async ({ paths }, context) => (await import('./outlines.js')).outlines(paths, context),
  }),
];
