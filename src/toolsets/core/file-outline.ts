import { breakageOf } from '../../analysis/broken/breakage.js';
import { importersOf } from '../../graph/imports.js';
import type { CodeSymbol } from '../../graph/model.js';
import { choice, flag, listOf, PAGING, symbolKind, text } from '../../toolkit/arguments.js';
import { partialNotices } from '../../toolkit/blind-spots.js';
import { brokenNotices, brokenSection } from '../../toolkit/rows/broken-rows.js';
import { defineTool } from '../../toolkit/define-tool.js';
import { findFile } from '../../toolkit/file-lookup.js';
import { isText } from '../docs/places.js';
import { fileHeader, importSections, outlineSection } from './lists/outline.js';
import { importsSection } from './lists/references.js';

export const fileOutline = defineTool({
  name: 'file_outline',
  toolset: 'core',
  title: 'Outline a file',
  description:
    "A file's declarations with signatures and line ranges, or the entries of any other text file. Use before reading a file, then read_symbol.",
  input: {
    file: text().describe('Path from the root'),
    kinds: listOf(symbolKind()).optional().describe('class, function, method...'),
    include: listOf(choice(['imports', 'importers', 'decorators', 'callbacks', 'locals'])).optional(),
    summary_only: flag().optional().describe('No signatures'),
    ...PAGING,
  },
  subjectArguments: ['file'],
  async report({ file: path, kinds = [], include = [], summary_only }, context) {
    if (isText(context, path))
      return (await import('../docs/reading.js')).outlineDocument(context, path, kinds.length + include.length > 0);
    const { snapshot } = context;
    const file = findFile(snapshot, path);
    const wanted = kinds.map((kind) => kind.toLowerCase());
    const isShown = ({ kind, visibility }: CodeSymbol): boolean => {
      if (wanted.length > 0 && !wanted.includes(kind)) return kind === 'callback' && include.includes('callbacks');
      if (kind === 'callback') return wanted.length > 0 || include.includes('callbacks');
      return visibility !== 'local' || kind === 'test' || include.includes('locals');
    };
    const style = { hasSignatures: !summary_only, hasDecorators: include.includes('decorators') };
    const broken = (await breakageOf(snapshot)).brokenIn(file.path);
    const sections = [
      ...(include.includes('imports') ? importSections(snapshot, file) : []),
      outlineSection(snapshot, file, isShown, style),
      ...(include.includes('importers')
        ? [importsSection('importers', 'imported by', importersOf(snapshot, file), 'no importers')]
        : []),
      brokenSection(snapshot, 'broken_references', 'broken references', broken),
    ];
    return [
      fileHeader(snapshot, file),
      ...partialNotices([file], 'declarations near them may be missing'),
      ...brokenNotices(broken),
      { name: 'symbols', sections },
    ];
  },
});
