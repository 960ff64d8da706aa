/**
 * Which unresolved sites are broken on the evidence of the snapshot alone.
 *
 * Invariant: errs towards "not proved". Code can make names at run time, and a build can make files.
 */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { importsOf } from '../../graph/imports.js';
import { isCallKind, type CodeSymbol, type FileInfo, type SitePlace, type UnresolvedSite } from '../../graph/model.js';
import { remembered } from '../../graph/remembered.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { childPath, foldersUp, isOutsideRoot } from '../../languages/common/module-paths.js';
import { DEFAULT_CONFIG } from '../../workspace/config.js';
import { createFileRules } from '../../workspace/file-rules.js';
import { isIgnored, withIgnoreFile, type IgnoreRules } from '../../workspace/ignore-rules.js';
import { baseNameOf, folderOf } from '../../workspace/paths.js';
import { readText } from '../../workspace/source-text.js';
import { filesThatMayHide } from '../partial-files.js';
import { isRelative, missingImportsIn, stemOfSpecifier } from './lost-imports.js';
import { boundName, isOnSelf, textBefore } from './site-text.js';

const MAKES_NAMES =
  /^def __getattr__|\b(?:globals|locals|vars)\(\)|\bexec\(|sys\.modules\[|\bexports\[|\((?:.*, *)?(?:module\.)?exports[,)]/;
const EXPECTS_FAILURE = /^\s*try\s*[:{]|suppress\(|@ts-(?:ignore|expect-error|nocheck)|(?:type|pyright): *ignore/;
// A `try` around an optional import holds few other lines.
const GUARD_LINES = 3;
// Python's own attributes of a module, and the name that gettext installs everywhere.
const RUNTIME_NAME = /^(?:__\w+__|_)$/;
const BUILT_NAME = /(?:^|[/._-])(?:gen|generated|pb|pb2|build|_version)(?:$|[/._-])/;
const BUILT_ENDINGS = ['/', '.ts', '.d.ts', '.js', '.py'];
const defaultRules = createFileRules(DEFAULT_CONFIG);

const namesOnDisk = remembered((snapshot, folder: string): readonly string[] | undefined => {
  try {
    return readdirSync(join(snapshot.status.root, folder));
  } catch {
    return undefined;
  }
});

const ignoreRulesIn = remembered((snapshot, folder: string): IgnoreRules => {
  const above = folder === '' ? [] : ignoreRulesIn(snapshot, folderOf(folder));
  const text = readText(snapshot.status.root, childPath(folder, '.gitignore'));
  return text === undefined ? above : withIgnoreFile(above, folder, text);
});

/** Whether something unindexed is at a path that lacks its extension, or a build may put something there. */
function mayBeProvided(snapshot: Snapshot, stem: string): boolean {
  const name = baseNameOf(stem);
  // Moving a package's files leaves its folder behind, with Python's caches at most.
  const isHusk = namesOnDisk(snapshot, stem)?.every((each) => each === '__pycache__') ?? false;
  const isThere = (each: string): boolean => (each === name && !isHusk) || each.startsWith(`${name}.`);
  const rules = ignoreRulesIn(snapshot, folderOf(stem));
  return (
    (namesOnDisk(snapshot, folderOf(stem)) ?? []).some(isThere) ||
    ['', ...BUILT_ENDINGS].some((end) => isIgnored(rules, stem + end) || defaultRules.labelsOf(stem + end).generated)
  );
}

/** The paths that a specifier could mean, in folders that exist. A whole tree that is absent was never checked out. */
function placesOf(snapshot: Snapshot, { name, source: { file } }: SitePlace): string[] {
  const stem = stemOfSpecifier(name, file);
  const segments = stem.split('/');
  const roots = foldersUp(folderOf(file.path)).flatMap((folder) => [folder, childPath(folder, 'src')]);
  const paths = isRelative(name)
    ? [stem]
    : roots.flatMap((root) => segments.map((_, start) => childPath(root, segments.slice(start).join('/'))));
  return paths.filter((path) => path !== '' && !isOutsideRoot(path) && namesOnDisk(snapshot, folderOf(path)));
}

function isGuarded(snapshot: Snapshot, { source, line }: SitePlace, linesAbove: number): boolean {
  const lines = snapshot.linesOf(source.file.path).slice(Math.max(line - 1 - linesAbove, 0), line);
  return lines.some((text) => EXPECTS_FAILURE.test(text));
}

function isImportBroken(snapshot: Snapshot, site: SitePlace): boolean {
  const places = placesOf(snapshot, site);
  return (
    places.length > 0 &&
    !BUILT_NAME.test(site.name) &&
    !places.some((stem) => mayBeProvided(snapshot, stem)) &&
    !isGuarded(snapshot, site, GUARD_LINES)
  );
}

/** Whether a file, or the package that it stands for, may have names that the graph does not know. */
const hasUnseenNames = remembered((snapshot, { path, header }: FileInfo): boolean => {
  if (missingImportsIn(snapshot, path).length > 0) return true;
  // It may pass on, under another name, what a syntax error hides.
  if (importsOf(snapshot, path).some(({ target }) => target.file.errorLines.length > 0)) return true;
  if (header.packageName === '') return snapshot.linesOf(path).some((text) => MAKES_NAMES.test(text));
  const siblings = (namesOnDisk(snapshot, folderOf(path)) ?? []).map((name) => childPath(folderOf(path), name));
  return siblings.some((sibling) => sibling.endsWith('.go') && !snapshot.files.get(sibling));
});

/** The import statement that holds a binding: Python names the module before it, and JavaScript after. */
export function importAround(snapshot: Snapshot, { source: { file }, line }: SitePlace): SitePlace | undefined {
  const imports = [...importsOf(snapshot, file.path), ...missingImportsIn(snapshot, file.path)];
  imports.sort((a, b) => a.line - b.line);
  return file.family === 'python'
    ? imports.findLast((each) => each.line <= line)
    : imports.find((each) => each.line >= line);
}

function importsAreClosed(snapshot: Snapshot, { path }: FileInfo, line?: number): boolean {
  return importsOf(snapshot, path).every(
    (edge) => (line !== undefined && edge.line !== line) || !hasUnseenNames(snapshot, edge.target.file),
  );
}

export function bindingOf(snapshot: Snapshot, site: UnresolvedSite): UnresolvedSite | undefined {
  return snapshot
    .unresolvedIn(site.source.file.path)
    .find((each) => each.kind === 'binds' && each.reason === site.reason && boundName(snapshot, each) === site.name);
}

function isExportBroken(snapshot: Snapshot, site: UnresolvedSite): boolean {
  const { file } = site.source;
  if (site.kind === 'binds')
    return (
      importsAreClosed(snapshot, file, importAround(snapshot, site)?.line) && !isGuarded(snapshot, site, GUARD_LINES)
    );
  const binding = bindingOf(snapshot, site);
  if (binding) return isProvedBroken(snapshot, binding);
  // Any code can add an attribute to a Python or CommonJS module, and does so for data rather than for functions.
  const isData = (site.kind === 'reads' || site.kind === 'writes') && ['python', 'javascript'].includes(file.language);
  return !isData && importsAreClosed(snapshot, file);
}

function isModuleBroken(snapshot: Snapshot, site: UnresolvedSite): boolean {
  if (site.kind === 'imports') return isImportBroken(snapshot, site);
  const missing = missingImportsIn(snapshot, site.source.file.path);
  const binding = site.kind === 'binds' ? site : bindingOf(snapshot, site);
  const line = binding && importAround(snapshot, binding)?.line;
  const causes = missing.filter((each) => line === undefined || each.line === line);
  return causes.length > 0 && causes.every((each) => isProvedBroken(snapshot, each));
}

/** A name that nothing binds may be a global of JavaScript's host, or come with a Python `import *`. */
function isNameBroken(snapshot: Snapshot, { source: { file }, kind, name }: UnresolvedSite): boolean {
  if (file.family === 'typescript' || kind === 'binds' || hasUnseenNames(snapshot, file)) return false;
  if (file.family === 'go') return true;
  // Whether a declaration of the same file is in scope can depend on the order in which Python runs it.
  if (snapshot.symbolsIn(file.path).some((symbol) => symbol.name === name)) return false;
  return !snapshot.linesOf(file.path).some((text) => /\bimport\s+\*/.test(text));
}

/** Outside a class, whoever calls a function chooses its `this`, as a bundler does for a plugin's hooks. */
function isInClassMember(snapshot: Snapshot, symbol: CodeSymbol): boolean {
  const parent = snapshot.parentOf(symbol);
  if (!parent) return false;
  if (parent.kind === 'class') return true;
  return symbol.kind !== 'method' && symbol.kind !== 'property' && isInClassMember(snapshot, parent);
}

/** Python and JavaScript objects gain members at run time. In TypeScript a cast or a narrowing may be misread. */
function isMemberBroken(snapshot: Snapshot, site: UnresolvedSite): boolean {
  const { file } = site.source;
  if (file.language === 'go') return !hasUnseenNames(snapshot, file) && importsAreClosed(snapshot, file);
  if (file.language !== 'typescript' || !isCallKind(site.kind)) return false;
  // A capital names a class or a built-in, whose static members are not all known.
  if (/\bas\b|<any>|\b[A-Z][\w$]*\.$/.test(textBefore(snapshot, site))) return false;
  if (isOnSelf(snapshot, site)) return isInClassMember(snapshot, site.source);
  return snapshot.symbolsNamed(site.name).length === 0;
}

const PROOFS: Partial<Record<UnresolvedSite['reason'], (snapshot: Snapshot, site: UnresolvedSite) => boolean>> = {
  'missing-export': isExportBroken,
  'missing-module': isModuleBroken,
  'unbound-name': isNameBroken,
  'no-such-member': isMemberBroken,
};

const FAMILIES_WITH_PROOFS = new Set(['typescript', 'python', 'go']);

const mayBeHidden = remembered((snapshot, name: string): readonly FileInfo[] => filesThatMayHide(snapshot, name));

/** Whether the site looked for its name in a known place and did not find it, which broken sites have in common. */
export function isMiss({ reason }: UnresolvedSite): boolean {
  return reason in PROOFS;
}

export function isProvedBroken(snapshot: Snapshot, site: UnresolvedSite): boolean {
  const { file } = site.source;
  const proof = PROOFS[site.reason];
  // Elsewhere macros, annotation processors and code generators declare names that no file shows.
  if (!FAMILIES_WITH_PROOFS.has(file.family)) return false;
  if (!proof || file.isVendored || file.isGenerated || RUNTIME_NAME.test(site.name)) return false;
  return (
    proof(snapshot, site) &&
    !isGuarded(snapshot, site, 1) &&
    (site.reason === 'missing-module' || !mayBeHidden(snapshot, site.name).some(({ family }) => family === file.family))
  );
}
