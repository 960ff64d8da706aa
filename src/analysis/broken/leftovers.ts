/** The sites that still use a symbol which git HEAD has and the snapshot does not. */
import { importersOf, importsOf } from '../../graph/imports.js';
import {
  compareSites,
  siteKey,
  type CodeSymbol,
  type FileInfo,
  type SitePlace,
  type UnresolvedSite,
} from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { languageNamed } from '../../languages/index.js';
import { folderOf } from '../../workspace/paths.js';
import { callsWithoutDefinition } from './lost-definitions.js';
import { isOnModule, lostImportsOf, missingImportsIn } from './lost-imports.js';
import { memberLeftovers } from './member-leftovers.js';
import type { Leftovers, Removal } from './removals.js';
import { boundName, isOnReceiver, textBefore, unlinkedMentions } from './site-text.js';

function isSamePackage(a: FileInfo, b: FileInfo): boolean {
  const { packageName } = a.header;
  return packageName !== '' && packageName === b.header.packageName && folderOf(a.path) === folderOf(b.path);
}

/** The files that import a file, and those that import them, as far as a name is passed on in practice. */
function filesReaching(snapshot: Snapshot, file: FileInfo, hops: number): Set<string> {
  const lost = snapshot.files.get(file.path) ? [] : lostImportsOf(snapshot, file.path).map(({ site }) => site);
  const reaching = new Set<string>();
  let frontier = [...importersOf(snapshot, file), ...lost];
  for (let hop = 1; frontier.length > 0; hop++) {
    const files = frontier
      .map(({ source }) => source.file)
      .filter(({ path }) => reaching.size < reaching.add(path).size);
    frontier = hop < hops ? files.flatMap((each) => importersOf(snapshot, each)) : [];
  }
  return reaching;
}

const MAX_REEXPORT_HOPS = 4;

/** The uses of the other names that broken imports and re-exports give. */
export function aliasedSites(snapshot: Snapshot, broken: readonly UnresolvedSite[]): UnresolvedSite[] {
  return broken.flatMap((binding) => {
    const alias = binding.kind === 'binds' ? boundName(snapshot, binding) : binding.name;
    if (alias === binding.name) return [];
    const { file } = binding.source;
    const sees = ({ path }: FileInfo): boolean =>
      path === file.path || importsOf(snapshot, path).some(({ target }) => target.file === file);
    return snapshot
      .unresolvedNamed(alias)
      .filter(({ reason, source }) => reason === binding.reason && sees(source.file));
  });
}

/** Whether the site spells a symbol after its namespace, as in `Billing::Invoice`. */
function isInNamespaceOf(snapshot: Snapshot, site: SitePlace, { file, name }: CodeSymbol): boolean {
  const qualifier = /(?<![\w$])(?:\w+(?:::|\.))+$/.exec(textBefore(snapshot, site))?.[0];
  if (qualifier === undefined) return false;
  const written = `.${qualifier.replace(/^global::/, '').replaceAll('::', '.')}${name}`;
  return file.header.globalNames.some((each) => `.${each.replace(/\W+$|`\d+$/, '')}`.endsWith(written));
}

/** Where names need no import, whatever spells a lost one and now means nothing has most likely meant it. */
function sharedNameLeftovers(snapshot: Snapshot, former: CodeSymbol, named: readonly UnresolvedSite[]): Leftovers {
  const isBare = ({ reason }: UnresolvedSite): boolean => reason === 'unbound-name' || reason === 'missing-export';
  // With a dependency's namespace open, the name passes for one of its own. An import of that name settles it.
  const external = snapshot
    .externalNamed(former.name)
    .filter(({ source }) => source.file.family === former.file.family);
  const importers = new Set(external.flatMap(({ kind, source }) => (kind === 'binds' ? source.file : [])));
  const disowned = external.filter((site) => !importers.has(site.source.file) && !isOnReceiver(snapshot, site));
  const qualified = [...named, ...external].filter((site) => isInNamespaceOf(snapshot, site, former));
  const isInReach = ({ source }: SitePlace): boolean =>
    former.visibility !== 'private' || source.file.path === former.file.path;
  return {
    broken: [...named.filter(isBare), ...disowned, ...qualified].filter(isInReach),
    rerouted: [],
    possible: named.filter((site) => !isBare(site) && !qualified.includes(site) && site.reason !== 'function-value'),
    orphans: [],
  };
}

function topLevelLeftovers(snapshot: Snapshot, former: CodeSymbol, named: readonly UnresolvedSite[]): Leftovers {
  const { file, name } = former;
  const isDeleted = !snapshot.files.get(file.path);
  const lost = isDeleted ? lostImportsOf(snapshot, file.path) : [];
  const lostIn = ({ source }: SitePlace): typeof lost => lost.filter(({ site }) => site.source.file === source.file);
  const reach = new Map<number, Set<string>>();
  const reaches = ({ path }: FileInfo, hops: number): boolean => {
    if (!reach.has(hops)) reach.set(hops, filesReaching(snapshot, file, hops));
    return reach.get(hops)?.has(path) ?? false;
  };

  const isBroken = (site: UnresolvedSite): boolean => {
    const from = site.source.file;
    if (lostIn(site).some((imported) => isOnModule(snapshot, site, imported))) return true;
    if (site.reason === 'unbound-name') {
      const isOpened = from.family !== 'typescript' && reaches(from, 1);
      return from.path === file.path || isSamePackage(from, file) || file.header.globalNames.includes(name) || isOpened;
    }
    if (site.reason === 'missing-module' && lostIn(site).length > 0) return true;
    const isPassedOn =
      site.reason === 'missing-module' && isDeleted && missingImportsIn(snapshot, from.path).length === 0;
    // A CommonJS module's exports are the members of an object.
    const isOnExports = site.reason === 'no-such-member' && file.language === 'javascript';
    if (isOnExports) return reaches(from, 1) && !/\bthis\.$/.test(textBefore(snapshot, site));
    return (site.reason === 'missing-export' || isPassedOn) && (reaches(from, 1) || reaches(from, MAX_REEXPORT_HOPS));
  };
  const broken = named.filter(isBroken);
  const unseen = lost
    .filter(({ seemsExternal }) => seemsExternal)
    .flatMap((imported) => {
      const mentions = unlinkedMentions(snapshot, imported.site.source.file.path, name);
      const isBound = mentions.some((site) => /^\s*(?:from\s.*)?$/.test(textBefore(snapshot, site)));
      return mentions.filter((site) =>
        textBefore(snapshot, site).endsWith('.') ? isOnModule(snapshot, site, imported) : isBound,
      );
    });
  // What hid a built-in leaves its callers with the built-in.
  const hidBuiltin = languageNamed(file.family).rules.builtinNames.has(name);
  const bare = (hidBuiltin ? unlinkedMentions(snapshot, file.path, name) : []).filter(
    (site) => !textBefore(snapshot, site).endsWith('.'),
  );
  const isOpen = (site: UnresolvedSite): boolean =>
    former.visibility === 'public' && site.reason !== 'function-value' && !broken.includes(site);
  return {
    broken: [...new Set([...broken, ...aliasedSites(snapshot, broken), ...unseen])],
    rerouted: [],
    possible: [...bare, ...named.filter(isOpen)],
    orphans: [],
  };
}

function sitesOf(snapshot: Snapshot, removal: Removal, all: readonly Removal[]): Leftovers {
  const { file, name, kind, container, visibility } = removal.former;
  const none = { broken: [], rerouted: [], possible: [], orphans: [] };
  if (kind === 'module') {
    const inside = all.filter(({ former }) => former.file === file && former.kind !== 'module');
    const imports = lostImportsOf(snapshot, file.path).map(({ site }) => site);
    const sites = [...imports, ...inside.flatMap((each) => sitesOf(snapshot, each, all).broken)];
    // An import and the names that it binds are one thing to mend.
    const lines = new Set<string>();
    return {
      ...none,
      broken: sites.filter(({ source, line }) => lines.size < lines.add(`${source.file.path}:${line}`).size),
    };
  }
  const named = snapshot.unresolvedNamed(name).filter(({ source }) => source.file.family === file.family);
  if (container === '') {
    const sharesNames = languageNamed(file.family).rules.dependsByUse;
    return (sharesNames ? sharedNameLeftovers : topLevelLeftovers)(snapshot, removal.former, named);
  }
  const isInScope = ({ reason, source }: UnresolvedSite): boolean =>
    reason === 'unbound-name' &&
    source.file.path === file.path &&
    `${source.qualifiedName}.`.startsWith(`${container}.`);
  if (visibility === 'local' && kind !== 'method' && kind !== 'field')
    return { ...none, broken: named.filter(isInScope) };
  return memberLeftovers(snapshot, removal, named);
}

/** In source order, with each place once. */
export function inOrder<Site extends SitePlace>(sites: readonly Site[]): Site[] {
  const seen = new Set<string>();
  return sites.toSorted(compareSites).filter((site) => seen.size < seen.add(siteKey(site)).size);
}

/** `all` are the removals of the same comparison, of which a file's are those of its symbols. */
export function leftoversOf(snapshot: Snapshot, removal: Removal, all: readonly Removal[]): Leftovers {
  const { broken, rerouted, possible, orphans } = sitesOf(snapshot, removal, all);
  const unlinked = callsWithoutDefinition(snapshot, removal);
  return {
    broken: inOrder([...broken, ...unlinked]),
    rerouted: inOrder(rerouted),
    possible: inOrder(possible),
    orphans,
  };
}
