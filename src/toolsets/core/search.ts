import { breakageOf } from '../../analysis/broken/breakage.js';
import { filesThatMayHide } from '../../analysis/partial-files.js';
import type { FileInfo } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { misspeltNames } from '../../search/misspellings.js';
import { searchSymbols, type Hit } from '../../search/search.js';
import { PAGING, symbolKind, text } from '../../toolkit/arguments.js';
import { partialNotices } from '../../toolkit/blind-spots.js';
import { fateOf } from '../../toolkit/rows/broken-rows.js';
import { defineTool } from '../../toolkit/define-tool.js';
import { allFiles } from '../../toolkit/file-lookup.js';
import { pathFilter } from '../../toolkit/path-filter.js';
import { section, type Notice, type Row } from '../../toolkit/report.js';
import { signedData, symbolLine } from '../../toolkit/rows/symbol-rows.js';
import { clipped, counted, quoted } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';

const DEFAULT_LIMIT = 20;
const MAX_SIGNATURE_LENGTH = 110;
const MAX_SUMMARY_LENGTH = 110;
const LANGUAGE_ALIASES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    ts: 'typescript',
    js: 'javascript',
    py: 'python',
    golang: 'go',
    'c#': 'csharp',
    cs: 'csharp',
    'c++': 'cpp',
    kt: 'kotlin',
    rb: 'ruby',
    rs: 'rust',
  }),
);

function languageFilter(snapshot: Snapshot, written: string | undefined): (file: FileInfo) => boolean {
  if (written === undefined) return () => true;
  const language = LANGUAGE_ALIASES.get(written.toLowerCase()) ?? written.toLowerCase();
  const present = new Set(allFiles(snapshot).map((file) => file.language));
  if (present.has(language)) return (file) => file.language === language;
  const remedy = present.size > 0 ? `use one of: ${[...present].sort().join(', ')}` : 'leave "language" out';
  throw new InputError('invalid_argument', `No indexed file is in the language ${quoted(written)}; ${remedy}.`);
}

/** A filter that selects other text files is no mistake for selecting no source. */
function unlessOnlyText(selectsText: boolean, make: () => (file: FileInfo) => boolean): (file: FileInfo) => boolean {
  try {
    return make();
  } catch (error) {
    if (selectsText && error instanceof InputError) return () => false;
    throw error;
  }
}

function hitRow({ symbol, score, signals }: Hit): Row {
  const signature = clipped(symbol.signature, MAX_SIGNATURE_LENGTH);
  const summary = clipped(symbol.summary, MAX_SUMMARY_LENGTH);
  const shown = { ...symbol, signature };
  const matched = Object.keys(signals).filter((name) => (signals[name] ?? 0) > 0 && !/coverage|usage|type/.test(name));
  return {
    text: `${symbolLine(shown)}  (${score} ${matched.join('+').replaceAll('_terms', '')})${summary && `\n  ${summary}`}`,
    data: { ...signedData(shown), ...(summary && { summary }), score, signals },
  };
}

async function oldNameNotices(snapshot: Snapshot, query: string): Promise<Notice[]> {
  const removal = (await breakageOf(snapshot)).removals.find(({ former }) => former.name === query);
  if (!removal) return [];
  return [
    {
      note: `${removal.former.id} is at git HEAD, and since ${fateOf(removal)}; find_references lists what still uses it`,
    },
  ];
}

export const search = defineTool({
  name: 'search',
  toolset: 'core',
  title: 'Search symbols',
  description:
    'Find declarations by name, part of one, camelCase initials or words about what they do. Use instead of grep to locate code: ranked, with signature and lines.',
  input: {
    query: text().describe('A name or a few words'),
    kind: symbolKind().optional().describe('class, function, method...'),
    path: text().optional().describe('Folder, file or glob'),
    language: text().optional(),
    ...PAGING,
  },
  async report({ query, kind, path, language }, context) {
    const { snapshot } = context;
    const others = await (await import('../docs/name-hits.js')).nameRowsOf(context, { query, kind, path, language });
    const filters = [
      unlessOnlyText(others.hasPath, () => pathFilter(snapshot, path)),
      unlessOnlyText(others.hasLanguage, () => languageFilter(snapshot, language)),
    ];
    const { hits, isCapped } = searchSymbols(snapshot, query, {
      acceptsFile: (file) => filters.every((accepts) => accepts(file)),
      acceptsSymbol: (symbol) => kind === undefined || symbol.kind === kind.toLowerCase(),
    });
    const notices: Notice[] = [];
    if (isCapped) notices.push({ state: 'truncated', note: 'weaker matches were not ranked; narrow the query' });
    if (!hits.some(({ signals }) => signals.exact))
      notices.push(
        ...partialNotices(filesThatMayHide(snapshot, query), 'a declaration there may be missing'),
        ...(await oldNameNotices(snapshot, query)),
      );
    const firstInexact = hits.findLastIndex(({ signals }) => signals.exact) + 1;
    const all = [...hits.slice(0, firstInexact), ...others.exact, ...hits.slice(firstInexact), ...others.partial];
    const similar = all.length === 0 ? misspeltNames(snapshot, query) : [];
    if (similar.length > 0) notices.push({ note: `did you mean ${similar.join(' or ')}?` });
    const none = `no symbol matches${(kind ?? path ?? language) ? ' within the filters' : ''}; strings and function bodies are not searched`;
    const items = section(
      'items',
      counted(all.length, 'match', 'matches'),
      all,
      (each) => ('symbol' in each ? hitRow(each) : each),
      none,
    );
    return [{ name: 'items', sections: [items], defaultLimit: DEFAULT_LIMIT }, ...notices];
  },
});
