/** The tools of the code-dev-intel server, for prompts and scripts that were written for it. */
import * as z from 'zod';
import { choice, exactText, flag, integer, listOf, pathList, text } from '../../toolkit/arguments.js';
import type { Tool } from '../../toolkit/tool.js';
import { InputError } from '../../workspace/input-error.js';
import { isObject } from '../../workspace/strings/json.js';
import { defineAdapter, defineAdapterForFiles, unwrapped } from './adapter.js';

const FILE = { filePath: text().describe('A path from the root') };
const SYMBOL_IN_FILE = {
  symbol: text().describe('A name that the file declares or uses'),
  filePath: text().describe('The path of that file from the root'),
};
const FILTERS = {
  includeNodeModules: flag().optional().describe('Keep matches in installed packages; default false'),
  includeDeclarationFiles: flag().optional().describe('Keep matches in .d.ts files; default false'),
};
const SHARE = 'a number from 0 to 1';
const ASSETS = { includeAssets: flag().optional().describe('Follow imports of styles, JSON and images; default true') };

/** `{ "a.ts": ["x"] }` becomes `["a.ts#x"]`, the form that the schema advertises. */
function changedSymbolsOf(given: unknown): unknown {
  const byFile = unwrapped(given);
  if (!isObject(byFile)) return byFile;
  return Object.entries(byFile).flatMap(([file, names]) => {
    if (Array.isArray(names) && names.every((name) => typeof name === 'string'))
      return names.map((name) => `${file}#${name}`);
    const example = 'such as {"src/a.ts": ["save"]}';
    throw new InputError('invalid_argument', `impactedFiles: "changedSymbolsByFile" takes lists of names, ${example}.`);
  });
}

export const CODE_DEV_INTEL_TOOLS: readonly Tool[] = [
  defineAdapter({
    name: 'findDefinitions',
    title: 'Go to definition',
    description: 'Where a name in a file is declared, through imports and aliases. JSON: "line:col" positions by file.',
    input: { ...SYMBOL_IN_FILE, ...FILTERS },
    reply: async (args, context) => (await import('./locations.js')).definitions(args, context),
  }),
  defineAdapter({
    name: 'findReferences',
    title: 'Find references',
    description:
      'The declaration and every use of a symbol, without namesakes or comments. JSON: "line:col" positions by file; uncertain sites are in "possible".',
    input: { ...SYMBOL_IN_FILE, ...FILTERS },
    reply: async (args, context) => (await import('./locations.js')).references(args, context),
  }),
  defineAdapter({
    name: 'findImplementations',
    title: 'Find implementations',
    description: 'What implements, extends or overrides a type or method. JSON: "line:col" positions by file.',
    input: { ...SYMBOL_IN_FILE, ...FILTERS },
    reply: async (args, context) => (await import('./locations.js')).implementations(args, context),
  }),
  defineAdapter({
    name: 'findSymbol',
    title: 'Look up a name',
    description: 'The declarations of a name, in any file. If none has exactly that name, those that match part of it.',
    input: { symbol: text().describe('A name, part of one, or its camelCase initials') },
    reply: async (args, context) => (await import('./declarations.js')).matches(args, context),
  }),
  defineAdapter({
    name: 'findCallers',
    title: 'Find callers',
    description: 'The sites that call a symbol, each with the symbol that holds it. Uncertain sites are in "possible".',
    input: SYMBOL_IN_FILE,
    reply: async (args, context) => (await import('./calls.js')).callers(args, context),
  }),
  defineAdapter({
    name: 'findCallees',
    title: 'Find callees',
    description: 'The calls in a symbol, each with what it calls. Uncertain and unresolved ones are in "possible".',
    input: SYMBOL_IN_FILE,
    reply: async (args, context) => (await import('./calls.js')).callees(args, context),
  }),
  defineAdapter({
    name: 'getSymbolContent',
    title: 'Read a symbol',
    description: "A declaration's text and range, with none of the code around it.",
    input: { ...SYMBOL_IN_FILE, maxLines: integer(0).optional().describe('The most lines; default, or 0, is all') },
    reply: async (args, context) => (await import('./declarations.js')).content(args, context),
  }),
  defineAdapter({
    name: 'getFileOutline',
    title: 'Outline a file',
    description: "A file's declarations by kind, with ranges and signatures. It shows which lines are worth reading.",
    input: {
      ...FILE,
      symbolKinds: listOf(text()).optional().describe('Only these kinds: function, class, method...'),
      summaryOnly: flag().optional().describe('Leave out the signatures; default false'),
    },
    reply: async (args, context) => (await import('./declarations.js')).outline(args, context),
  }),
  defineAdapter({
    name: 'dependencyGraph',
    title: 'Follow imports',
    description: 'What a file imports, directly and transitively, with the imports that could not be followed and why.',
    input: {
      ...FILE,
      maxDepth: integer(1).optional().describe('Import hops; default 5'),
      includeExternal: flag().optional().describe('Also list packages and built-in modules; default false'),
      ...ASSETS,
    },
    reply: async (args, context) => (await import('./modules.js')).dependencies(args, context),
  }),
  defineAdapter({
    name: 'impactedFiles',
    title: 'Find impacted files',
    description: 'The changed files and every file that imports them, directly or transitively.',
    input: {
      changedFiles: pathList().describe('Paths from the root, of code or assets'),
      changedSymbolsByFile: pathList()
        .optional()
        .describe('As file#name. Narrows the answer to what depends on these names'),
      ...ASSETS,
    },
    flatten: (given) => ({ ...given, changedSymbolsByFile: changedSymbolsOf(given.changedSymbolsByFile) }),
    reply: async (args, context) => (await import('./modules.js')).impact(args, context),
  }),
  defineAdapterForFiles({
    name: 'searchText',
    title: 'Search text',
    description: 'The lines that match plain text or a regex: strings, comments, messages and keys of configuration.',
    input: {
      query: exactText().describe('A regex for one line, or else plain text'),
      searchPath: text().optional().describe('A file or folder; default the root'),
      maxResults: integer(1).optional().describe('Default 200'),
    },
    reply: async (args, context) => (await import('./text.js')).textMatches(args, context),
  }),
  defineAdapter({
    name: 'searchStruct',
    title: 'Search by syntax',
    description:
      'The code that matches an ast-grep pattern, with its range, its symbol and what each metavariable holds.',
    input: {
      query: text().describe('Code, with $NAME for one node and $$$NAME for any number'),
      language: text().optional().describe('Such as ts or python; default every one in which the pattern parses'),
    },
    reply: async (args, context) => (await import('./structure.js')).structuralMatches(args, context),
  }),
  defineAdapter({
    name: 'findDuplicates',
    title: 'Find duplicates',
    description:
      'Groups of functions that are exact or edited copies, with their places, and a Markdown report if asked.',
    input: {
      paths: pathList().optional().describe('Only groups with a copy in these files, folders or globs'),
      exclude: pathList().optional().describe('Globs of files to leave out'),
      minLines: integer(1).optional().describe('Only groups with a function this long'),
      minSimilarity: z
        .number({ error: SHARE })
        .refine((value) => value >= 0 && value <= 1, { error: SHARE })
        .optional()
        .describe('From 0.7, the default, to 1 for exact copies only'),
      maxGroups: integer(1).optional().describe('Default 50'),
      includeIntraFile: flag().optional().describe('Keep groups that lie in one file; default true'),
      includeTests: flag().optional().describe('Also compare tests and samples; default false'),
      outputFormat: choice(['json', 'markdown'])
        .optional()
        .describe('markdown adds "markdownReport"; no file is written'),
    },
    reply: async (args, context) => (await import('./duplicates.js')).duplicates(args, context),
  }),
];
