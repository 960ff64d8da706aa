/** A package or folder: what it offers, what it needs, and who needs it. */
import { isMember, isType } from '../../../graph/hierarchy.js';
import { importsOf } from '../../../graph/imports.js';
import {
  isBookkeepingKind,
  compareSymbols,
  compareText,
  type CodeSymbol,
  type FileInfo,
} from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { partialNotices } from '../../../toolkit/blind-spots.js';
import { allFiles } from '../../../toolkit/file-lookup.js';
import { section, type Listing, type Part, type Row, type Section } from '../../../toolkit/report.js';
import { signedData, symbolLine } from '../../../toolkit/rows/symbol-rows.js';
import { clipped, counted } from '../../../toolkit/wording.js';
import { folderOf, isWithin } from '../../../workspace/paths.js';

const MAX_SIGNATURE_LENGTH = 100;

/** Names with the number of files that each stands for, the largest first. */
function tally(key: string, title: string, pairs: readonly (readonly [name: string, file: string])[]): Section {
  const files = new Map<string, Set<string>>();
  for (const [name, file] of pairs) files.set(name, (files.get(name) ?? new Set<string>()).add(file));
  const counts = [...files]
    .map(([name, { size }]) => ({ name, files: size }))
    .sort((a, b) => b.files - a.files || compareText(a.name, b.name));
  return section(key, `${title}: ${counts.length}`, counts, (count) => ({
    text: count.files > 1 ? `${count.name}(${count.files})` : count.name,
    isInline: true,
    data: count,
  }));
}

function exportsSection(snapshot: Snapshot, key: string, symbols: readonly CodeSymbol[]): Section {
  const ranked = symbols
    .map((symbol) => ({ symbol, users: snapshot.referringFileCount(symbol) }))
    .sort((a, b) => b.users - a.users || compareSymbols(a.symbol, b.symbol));
  const rowOf = ({ symbol, users }: (typeof ranked)[number]): Row => {
    const shown = { ...symbol, signature: clipped(symbol.signature, MAX_SIGNATURE_LENGTH) };
    return {
      text: `  ${symbolLine(shown)}  (${counted(users, 'file')})`,
      data: { ...signedData(shown), used_in_files: users },
    };
  };
  return section(key, `exported ${key}, most used first: ${ranked.length}`, ranked, rowOf);
}

/** `scale` multiplies the length of each list. */
export function folderParts(snapshot: Snapshot, folder: string, scale: number): Part[] {
  const below = allFiles(snapshot).filter(({ path }) => isWithin(path, folder));
  // Where files declare their package, a subfolder is another package.
  const isPackage = below.some(({ path, header }) => header.packageName !== '' && folderOf(path) === folder);
  const files = isPackage ? below.filter(({ path }) => folderOf(path) === folder) : below;
  const inside = new Set(files);
  const production = files.some(({ isTest }) => !isTest) ? files.filter(({ isTest }) => !isTest) : files;
  const topLevel = production.flatMap(({ path }) => snapshot.symbolsIn(path).filter(({ parent }) => parent === 0));
  const exported = topLevel.filter((each) => each.visibility === 'public' && !isMember(each) && each.kind !== 'test');
  const mains = topLevel.filter(({ name, kind }) => name === 'main' && kind === 'function');
  const placeOf = ({ path }: FileInfo): string => folderOf(path) || '.';

  const imported = production.flatMap(({ path }) => importsOf(snapshot, path));
  const importing = files
    .flatMap(({ path }) => snapshot.symbolsIn(path).slice(0, 1))
    .flatMap((module) => snapshot.edgesTo(module))
    .filter(({ source, kind }) => !isBookkeepingKind(kind) && !inside.has(source.file))
    .map(({ source: { file } }) => file);
  const importers = (key: string, title: string, isTest: boolean): Section =>
    tally(
      key,
      title,
      importing.flatMap((file) => (file.isTest === isTest ? [[placeOf(file), file.path] as const] : [])),
    );
  const external = production.flatMap(({ path }) =>
    (snapshot.files.get(path)?.links.summary().externalImports ?? []).map((name) => [name, path] as const),
  );
  const start = folder === '' ? 0 : folder.length + 1;
  const entries = below.map(({ path }) => [path.slice(start).replace(/\/.*/, '/'), path] as const);
  const summary = files
    .filter(
      (file) => folderOf(file.path) === folder && (isPackage || /(?:^|\/)(?:__init__|index)\.\w+$/.test(file.path)),
    )
    .map(({ path }) => snapshot.symbolsIn(path)[0]?.summary)
    .find(Boolean);

  const tests = files.filter(({ isTest }) => isTest).length;
  const languages = [...new Set(files.map(({ language }) => language))].sort();
  const kind = isPackage ? 'package' : 'folder';
  const text = `${folder || '.'}/  ${kind}, ${languages.join(', ')}, ${counted(files.length, 'file')} (${tests} of tests)`;
  const data = { folder: folder || '.', kind, languages, files: files.length, test_files: tests };
  const list = (name: string, preview: number, ...sections: Section[]): Listing => ({
    name,
    sections,
    preview: preview * scale,
  });
  return [
    {
      text: summary ? `${text}\n${summary}` : text,
      data: { ...data, ...(summary && { summary }) },
      brief: { text, data },
    },
    list('types', 10, exportsSection(snapshot, 'types', exported.filter(isType))),
    list(
      'values',
      10,
      exportsSection(
        snapshot,
        'values',
        exported.filter((each) => !isType(each)),
      ),
    ),
    list(
      'entry_points',
      5,
      section('entry_points', `entry points: ${mains.length}`, mains, (main) => ({
        text: `  ${symbolLine(main)}`,
        data: signedData(main),
      })),
    ),
    list('contents', 30, tally('contents', 'contents', entries)),
    list(
      'imports',
      20,
      tally(
        'imports',
        'imports from folders',
        imported.flatMap(({ source, target }) =>
          inside.has(target.file) ? [] : [[placeOf(target.file), source.file.path] as const],
        ),
      ),
      tally('external_imports', 'external imports', external),
    ),
    list(
      'imported_by',
      20,
      importers('imported_by', 'imported by folders', false),
      importers('imported_by_tests', 'imported by test folders', true),
    ),
    ...partialNotices(files, 'declarations near them may be missing'),
  ];
}
