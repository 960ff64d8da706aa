/** The sites that still use a member which its type has lost. */
import {
  inheritedMemberNamed,
  isType,
  membersOf,
  overriddenBy,
  ownerOf,
  subtypesOf,
  supertypesOf,
} from '../../graph/hierarchy.js';
import { importersOf } from '../../graph/imports.js';
import {
  isBookkeepingKind,
  type CodeSymbol,
  type Edge,
  type SitePlace,
  type UnresolvedSite,
} from '../../graph/model.js';
import { mainOf } from '../../graph/parts.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { languageNamed } from '../../languages/index.js';
import { folderOf } from '../../workspace/paths.js';
import { isProvedBroken } from './proof.js';
import type { Leftovers, Removal } from './removals.js';
import { isOnReceiver, isOnSelf, textBefore, unlinkedMentions } from './site-text.js';

// Past this many files, the text of those that use a type is not searched.
const MAX_FILES_SEARCHED = 200;

/** What held a member, if that is still there. A Go method may stand in another file than its type. */
function holderOf(snapshot: Snapshot, { container, file }: CodeSymbol): CodeSymbol | undefined {
  const inPackage = (type: CodeSymbol): boolean =>
    file.header.packageName !== '' && isType(type) && folderOf(type.file.path) === folderOf(file.path);
  const own = snapshot.symbolsIn(file.path).filter(({ qualifiedName }) => qualifiedName === container);
  const part = own.find(({ kind }) => kind === 'class') ?? own[0] ?? snapshot.symbolsNamed(container).find(inPackage);
  return part && mainOf(snapshot, part);
}

function typeAround(snapshot: Snapshot, site: SitePlace): CodeSymbol | undefined {
  let symbol: CodeSymbol | undefined = site.source;
  while (symbol && !isType(symbol)) symbol = snapshot.parentOf(symbol);
  return symbol && mainOf(snapshot, symbol);
}

/** The files that name one of the types, and those that import such a file. */
function filesNear(snapshot: Snapshot, types: readonly CodeSymbol[]): { users: Set<string>; near: Set<string> } {
  const files = new Set(
    types.flatMap((type) => [type.file, ...snapshot.edgesTo(type).map(({ source }) => source.file)]),
  );
  const users = new Set([...files].map(({ path }) => path));
  const importers = [...files].slice(0, MAX_FILES_SEARCHED).flatMap((file) => importersOf(snapshot, file));
  return { users, near: new Set([...users, ...importers.map(({ source }) => source.file.path)]) };
}

/** A member that such a type lacks is taken for the base's, so the graph keeps no site for it. */
function hasBaseElsewhere(snapshot: Snapshot, type: CodeSymbol): boolean {
  return [type, ...supertypesOf(snapshot, type).map(({ symbol }) => symbol)].some((each) => {
    const written = /\bextends\s+([^<{]*)|^class [^(]+\((.+)\)/.exec(each.signature);
    const count = (written?.[1] ?? written?.[2])?.split(',').length ?? 0;
    const embeds = snapshot.childrenOf(each).some(({ signature }) => /^\*?\w+\.\w+$/.test(signature));
    return embeds || count > snapshot.edgesFrom(each).filter(({ kind }) => kind === 'extends').length;
  });
}

function hasExternalBase(snapshot: Snapshot, type: CodeSymbol): boolean {
  return [type, ...supertypesOf(snapshot, type).map(({ symbol }) => symbol)].some((each) =>
    snapshot
      .externalIn(each.file.path)
      .some(({ source, kind }) => source === each && (kind === 'extends' || kind === 'implements')),
  );
}

/** The methods of the structural interfaces that a type lacks only this one for. */
function unmetRequirements(snapshot: Snapshot, type: CodeSymbol, name: string): CodeSymbol[] {
  const namesOf = (holder: CodeSymbol, wanted: Edge['kind']): string[] =>
    snapshot.edgesFrom(holder).flatMap(({ kind, target }) => (kind === wanted ? target.name : []));
  const provided = new Set([name, ...namesOf(type, 'provides')]);
  return snapshot.symbolsNamed(name).filter((method) => {
    const holder = ownerOf(snapshot, method);
    const required = holder ? namesOf(holder, 'requires') : [];
    return required.length > 0 && required.every((each) => provided.has(each));
  });
}

/** The uses of the members that it overrode. They still resolve, so nothing else would show them. */
function reroutedSites(snapshot: Snapshot, { former, successor }: Removal, heirs: readonly CodeSymbol[]): Edge[] {
  const [holder] = heirs;
  if (!holder || !isType(holder)) return [];
  const inherited = inheritedMemberNamed(snapshot, holder, former.name);
  if (inherited && inherited === successor) return [];
  const targets = new Set([
    ...(inherited ? [inherited, ...overriddenBy(snapshot, inherited).map(({ symbol }) => symbol)] : []),
    ...(former.kind === 'method' && holder.kind !== 'interface'
      ? unmetRequirements(snapshot, holder, former.name)
      : []),
  ]);
  const bases = supertypesOf(snapshot, holder).map(({ symbol }) => symbol);
  const couldHaveReached = (edge: Edge): boolean => {
    const around = typeAround(snapshot, edge);
    if (!around || !isOnSelf(snapshot, edge)) return true;
    return edge.isExact ? around !== holder && heirs.includes(around) : [...heirs, ...bases].includes(around);
  };
  return [...targets]
    .flatMap((target) => snapshot.edgesTo(target))
    .filter((edge) => !isBookkeepingKind(edge.kind) && edge.name === former.name && couldHaveReached(edge));
}

export function memberLeftovers(snapshot: Snapshot, removal: Removal, named: readonly UnresolvedSite[]): Leftovers {
  const { former } = removal;
  const holder = holderOf(snapshot, former);
  const onReceivers = named.filter(({ reason }) => reason !== 'unbound-name' && reason !== 'function-value');
  if (!holder) return { broken: [], rerouted: [], possible: onReceivers, orphans: [] };
  const heirs = [holder, ...subtypesOf(snapshot, holder).map(({ symbol }) => symbol)];
  const { users, near } = filesNear(snapshot, heirs);

  const hasImplicitSelf = languageNamed(former.file.family).rules.dependsByUse === true;
  // A base or a namespace in a dependency makes a lost member pass for one of theirs.
  const external = hasImplicitSelf ? snapshot.externalNamed(former.name) : [];
  const isInHeir = (site: SitePlace): boolean => {
    let around: CodeSymbol | undefined = site.source;
    while (around && !heirs.includes(mainOf(snapshot, around))) around = snapshot.parentOf(around);
    return around !== undefined || heirs.some((heir) => heir === ownerOf(snapshot, site.source));
  };
  const isOwnUse = (site: SitePlace): boolean =>
    isInHeir(site) && (!isOnReceiver(snapshot, site) || isOnSelf(snapshot, site));
  const broken: SitePlace[] = [
    ...named.filter(
      (site) => site.reason === 'unbound-name' && (hasImplicitSelf ? isInHeir(site) : site.source === holder),
    ),
    ...external.filter(isOwnUse),
  ];
  const possible: SitePlace[] = hasExternalBase(snapshot, holder)
    ? external.filter((site) => !isOwnUse(site) && near.has(site.source.file.path))
    : [];
  for (const site of onReceivers) {
    const { file } = site.source;
    const around =
      site.reason === 'no-such-member' && isOnSelf(snapshot, site) ? typeAround(snapshot, site) : undefined;
    // The site does not keep its receiver's type, so another type may never have had the member.
    const isOnHolder = around ? heirs.includes(around) : near.has(file.path) || isProvedBroken(snapshot, site);
    if (site.reason === 'no-such-member' && isOnHolder) broken.push(site);
    else if (site.reason !== 'missing-export' && site.reason !== 'missing-module') possible.push(site);
  }

  const isOpen = hasBaseElsewhere(snapshot, holder);
  const isMention = (site: SitePlace): boolean => {
    const before = textBefore(snapshot, site);
    if (before.endsWith('.')) return isOpen;
    // A key of a literal or a keyword of a constructor is not kept either.
    const after = snapshot.linesOf(site.source.file.path)[site.line - 1]?.slice(before.length + site.name.length);
    return former.kind === 'field' && /(?:^|[{(,])\s*$/.test(before) && /^[:=](?!=)/.test(after ?? '');
  };
  const searched = isOpen || former.kind === 'field' ? [...users].sort().slice(0, MAX_FILES_SEARCHED) : [];
  return {
    broken,
    rerouted: reroutedSites(snapshot, removal, heirs),
    possible: [
      ...searched.flatMap((path) => unlinkedMentions(snapshot, path, former.name).filter(isMention)),
      ...possible,
    ],
    orphans: heirs.slice(1).flatMap((heir) => membersOf(snapshot, heir).filter(({ name }) => name === former.name)),
  };
}
