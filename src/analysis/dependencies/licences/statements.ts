/** What a folder's manifest or licence files say. */
import { parse as parseToml } from 'smol-toml';
import type { Disk } from '../../../facts/dependencies.js';
import { listOf, stringOf, stringsOf, tableAt, type Table } from '../../../languages/common/manifest-values.js';
import { expressionOf, joined } from './expressions.js';
import { LICENCE_FILE, licenceOfText } from './texts.js';

export interface Licence {
  /** Undefined where the statement is not recognised. */
  readonly expression: string | undefined;
  /** The words that were found. Undefined for a licence's whole text. */
  readonly stated?: string;
  /** The file that says so. */
  readonly source: string;
}

const MAX_STATED_LENGTH = 100;

/** Several names are a choice, as every registry that allows a list has it. */
export function statedLicence(names: readonly string[], source: string): Licence | undefined {
  const given = names.map((name) => name.trim()).filter((name) => name !== '' && name !== 'UNKNOWN');
  if (given.length === 0) return undefined;
  const expressions = given.flatMap((name) => expressionOf(name) ?? licenceOfText(name) ?? []);
  const stated = given.join(', ').replace(/\s+/g, ' ').slice(0, MAX_STATED_LENGTH);
  return { expression: expressions.length === given.length ? joined(expressions, 'OR') : undefined, stated, source };
}

/** The first that is recognised, or else the first that was found. Later ones are not looked for in vain. */
export function firstLicence(lookups: readonly (() => Licence | undefined)[]): Licence | undefined {
  let fallback: Licence | undefined;
  for (const lookup of lookups) {
    const licence = lookup();
    if (licence?.expression !== undefined) return licence;
    fallback ??= licence;
  }
  return fallback;
}

export function manifestAt(disk: Disk, path: string): Table {
  try {
    return tableAt((path.endsWith('.toml') ? parseToml : JSON.parse)(disk.readText(path) ?? ''));
  } catch {
    return {};
  }
}

export function classifiedLicences(classifiers: readonly string[]): string[] {
  return classifiers.flatMap((each) => /^License :: (?:OSI Approved :: )?(?!OSI Approved$)(.*)/.exec(each)?.[1] ?? []);
}

const NAMES_IN = {
  'package.json': ({ license, licenses }) =>
    [license, ...listOf(licenses)].flatMap((each) => stringsOf(tableAt(each)['type'] ?? each)),
  'composer.json': ({ license }) => stringsOf(license),
  'Cargo.toml': (manifest) =>
    stringsOf(
      stringOf(tableAt(manifest, 'package')['license']) ?? tableAt(manifest, 'workspace', 'package')['license'],
    ),
  'pyproject.toml'(manifest) {
    const { license, classifiers } = { ...tableAt(manifest, 'tool', 'poetry'), ...tableAt(manifest, 'project') };
    const named = stringsOf(tableAt(license)['text'] ?? license);
    return named.length > 0 ? named : classifiedLicences(stringsOf(classifiers));
  },
} satisfies Record<string, (manifest: Table) => string[]>;

export type ManifestName = keyof typeof NAMES_IN;

/** Without a manifest to say that they are a choice, all of a folder's licence files apply. */
export function licenceInFiles(disk: Disk, folder: string): Licence | undefined {
  const found = disk
    .namesIn(folder)
    .filter((name) => LICENCE_FILE.test(name) && disk.hasFile(`${folder}/${name}`))
    .map((name) => ({ source: `${folder}/${name}`, id: licenceOfText(disk.readText(`${folder}/${name}`) ?? '') }));
  // The third LGPL is a supplement to the GPL, whose text comes with it.
  const files = found.filter(({ id }) => id !== 'GPL-3.0' || !found.some((other) => other.id === 'LGPL-3.0'));
  const unknown = files.find(({ id }) => id === undefined);
  if (unknown) return { expression: undefined, source: unknown.source };
  const ids = files.flatMap(({ id }) => id ?? []);
  return files[0] && { expression: joined(ids, 'AND'), source: files[0].source };
}

export function licenceInFolder(disk: Disk, folder: string, manifests: readonly ManifestName[]): Licence | undefined {
  return firstLicence([
    ...manifests.map(
      (name) => () => statedLicence(NAMES_IN[name](manifestAt(disk, `${folder}/${name}`)), `${folder}/${name}`),
    ),
    () => licenceInFiles(disk, folder),
  ]);
}
