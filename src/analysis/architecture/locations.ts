/** Which files may be records, judged by their paths. Core tools ask, so it reads no record and loads no parser. */
import type { Project } from '../../indexer/derived/project.js';
import { CONFIG_FILE, type ArchitectureSettings } from '../../workspace/config.js';
import { createFileRules } from '../../workspace/file-rules.js';
import { compileGlobs } from '../../workspace/globs.js';
import { baseNameOf, folderOf } from '../../workspace/paths.js';
import { readText } from '../../workspace/source-text.js';
import { joined } from '../documents/links/paths.js';
import type { RecordType } from './model.js';

export interface Location {
  readonly type: RecordType;
  /** The folder that holds its collection. Those below it are components. */
  readonly folder: string;
  /** Whether the path alone settles that it is a record. */
  readonly isCertain: boolean;
}

export interface Locations {
  readonly files: ReadonlyMap<string, Location>;
  /** The folders that `.adr-dir` files name. */
  readonly declared: readonly string[];
  readonly defaultStatus: string | undefined;
}

export const PROSE_EXTENSION = /\.(?:md|markdown|mdx|rst|adoc|asciidoc)$/i;
const FOLDERS: readonly (readonly [RecordType, RegExp])[] = [
  [
    'adr',
    /^(?:[._]?m?adrs?|decisions|(?:arch(?:itect(?:ure|ural))?|design|tech(?:nical)?)?[-_ ]?decision[-_ ]?(?:records?|logs?|s))$/i,
  ],
  ['standard', /^(?:(?:coding|engineering)[-_])?standards$/i],
  ['rfc', /^rfcs?$/i],
  ['overview', /^architecture$/i],
];
// One test rules out nearly every path of a repository.
const HINT = /adr|decision|standard|rfc|architecture/i;
const NOT_OURS =
  /(?:^|\/)(?:(?:[\w.]+[-_])?tests?|__tests__|testdata|(?:__)?fixtures(?:__)?|examples?|[._]?templates?|ISSUE_TEMPLATE)\//i;
const TEMPLATE =
  /^(?:(?:[\w-]*adr|madr|rfc|std|standard|decision(?:[-_]record)?|[\dxn]+)[-_. ]+){0,2}_?template(?:[-_.](?:bare|minimal|short|long|full))*$|(?:^|[-_])(?:x{3,}|n{3,}|y{4}m{2}d{2})(?:[-_]|$)/i;
const INDEX = /^_?(?:readme|index|toc|summary|contents|process|contributing|changelog|sidebar|license|agents|claude)$/i;
const NAMED = /^(?:[a-z]+[-_])?(adr|rfc)[-_ ]?(?:[a-z]+[-_])?\d/i;
const NUMBERED = /^(?:std[-_]?)?\d/i;

/** A record that has a folder to itself, as `0007-queues/README.md` has, goes by the folder's name. */
export function stemOf(path: string): string {
  const stem = baseNameOf(path).replace(PROSE_EXTENSION, '');
  const folder = baseNameOf(folderOf(path));
  return /^_?(?:readme|index)$/i.test(stem) && (NAMED.test(folder) || /^\d+[-_]\D/.test(folder)) ? folder : stem;
}

function byConvention(path: string, stem: string): Location | undefined {
  const segments = path.split('/').slice(0, -1);
  const named = NAMED.exec(stem)?.[1]?.toLowerCase() as RecordType | undefined;
  for (let depth = segments.length; depth > 0; depth--) {
    const type = FOLDERS.find(([, pattern]) => pattern.test(segments[depth - 1] ?? ''))?.[0];
    if (!type) continue;
    const folder = segments.slice(0, depth).join('/');
    const isAmongDocs = /^(?:[^/]+$|architecture\/)|(?:^|\/)(?:docs?|documentation)\//i.test(folder);
    const isCertain = named !== undefined || (type === 'adr' ? NUMBERED.test(stem) : isAmongDocs);
    return { type: named ?? type, folder, isCertain };
  }
  if (/^architecture$/i.test(stem)) return { type: 'overview', folder: folderOf(path), isCertain: true };
  // A copy of an Internet standard is named like an RFC of the project's own.
  return named && { type: named, folder: folderOf(path), isCertain: named === 'adr' };
}

async function settingsOf(root: string): Promise<ArchitectureSettings | undefined> {
  const text = readText(root, CONFIG_FILE);
  if (!text?.includes('architecture')) return undefined;
  return (await import('../../workspace/configuration/parser.js')).parseArchitectureSettings(CONFIG_FILE, text);
}

function declaredFolder(root: string, marker: string): string[] {
  const written = readText(root, marker)?.trim().split('\n')[0]?.trim().replaceAll('\\', '/');
  const folder = written ? joined(folderOf(marker), written) : '..';
  return /^\.\.(?:\/|$)/.test(folder) ? [] : [folder];
}

async function find(project: Project): Promise<Locations> {
  const { entries, config } = project.view();
  const settings = await settingsOf(project.root);
  const paths = [...entries.keys()].filter((path) => PROSE_EXTENSION.test(path) || path.endsWith('.adr-dir'));
  const declared = paths
    .filter((path) => baseNameOf(path) === '.adr-dir' && !NOT_OURS.test(path))
    .sort((a, b) => a.length - b.length)
    .flatMap((marker) => declaredFolder(project.root, marker));
  const { decisions = [], standards = [], rfcs = [], overviews = [], ignore = [] } = settings ?? {};
  const configured = Object.entries({ overview: overviews, rfc: rfcs, standard: standards, adr: decisions }).map(
    ([type, patterns]) => [type as RecordType, compileGlobs(patterns)] as const,
  );
  const isIgnored = compileGlobs(ignore);
  const rules = createFileRules(config);
  const locationOf = (path: string): Location | undefined => {
    const [stem, folder] = [stemOf(path), folderOf(path)];
    if (TEMPLATE.test(stem)) return undefined;
    const type = configured.find(([, selects]) => selects(path))?.[0];
    if (INDEX.test(stem) && type !== 'overview') return undefined;
    if (type) return { type, folder, isCertain: true };
    if (declared.includes(folder)) return { type: 'adr', folder, isCertain: NUMBERED.test(stem) };
    return !HINT.test(path) || NOT_OURS.test(path) ? undefined : byConvention(path, stem);
  };
  const files = new Map<string, Location>();
  for (const path of paths) {
    const location = PROSE_EXTENSION.test(path) ? locationOf(path) : undefined;
    if (location && !isIgnored(path) && rules.isIndexed(path) && !rules.labelsOf(path).vendored)
      files.set(path, location);
  }
  return { files, declared, defaultStatus: settings?.defaultStatus };
}

function newMemo(): { entries?: unknown; revision?: number; locations?: Promise<Locations> } {
  return {};
}

export function locationsOf(project: Project): Promise<Locations> {
  const { entries, revision } = project.view();
  const memo = project.held(newMemo);
  if (memo.locations && memo.entries === entries && memo.revision === revision) return memo.locations;
  return Object.assign(memo, { entries, revision, locations: find(project) }).locations;
}

/** False for most repositories, whose answers then need nothing more of this folder. */
export async function mayHaveRules(project: Project): Promise<boolean> {
  const { files } = await locationsOf(project);
  return [...files].some(([path, { type }]) => type !== 'overview' || !/^architecture$/i.test(stemOf(path)));
}
