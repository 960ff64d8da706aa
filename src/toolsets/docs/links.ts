/** What an entry refers to and what uses it, as words and as data. */
import type { DocumentEntry, Documents, Site, Target, Use } from '../../analysis/documents/documents.js';
import type { Data, Fact, Notice } from '../../toolkit/report.js';
import { labelOf } from '../../toolkit/rows/symbol-rows.js';
import { someOf } from '../../toolkit/wording.js';

const RELATIONS = ['mentions', 'links', 'needs', 'includes', 'values'] as const;

export interface Link {
  readonly relation: (typeof RELATIONS)[number];
  readonly name: string;
  readonly line: number;
  /** Undefined for an include or a value that the repository does not declare. */
  readonly target: Target | undefined;
  readonly isGuess: boolean;
}

// A row is one of many; asking for its entry alone lists them all.
const MAX_LINKS_IN_ROW = 6;
const MAX_USES_IN_ROW = 3;

export function idOf(target: Target): string {
  return 'symbol' in target ? target.symbol.id : 'entry' in target ? target.entry.id : target.path;
}

function linksOfSite(documents: Documents, site: Site): Link[] {
  const { kind, name, line } = site.mention;
  const resolved = documents.resolve(site);
  if (kind === 'include' || kind === 'value') {
    const relation = kind === 'include' ? 'includes' : 'values';
    const found = resolved.length > 0 ? resolved : [{ target: undefined, isGuess: false }];
    return found.map((each) => ({ relation, name, line, ...each }));
  }
  return resolved.map(({ target, isGuess }) => {
    if ('symbol' in target)
      return {
        relation: 'mentions',
        name: target.symbol.kind === 'module' ? target.symbol.id : labelOf(target.symbol),
        line,
        target,
        isGuess,
      };
    const isNeed = kind === 'entry' || kind === 'chart';
    return {
      relation: isNeed ? 'needs' : 'links',
      name: kind === 'entry' ? name : idOf(target),
      line,
      target,
      isGuess,
    };
  });
}

/** Each once, with facts before guesses. */
export function linksOf(documents: Documents, entries: readonly DocumentEntry[]): Link[] {
  const all = entries.flatMap((entry) =>
    entry.mentions.flatMap((mention) => linksOfSite(documents, { entry, mention })),
  );
  const rankOf = ({ relation, isGuess }: Link): number => 2 * RELATIONS.indexOf(relation) + Number(isGuess);
  const links = new Map<string, Link>();
  for (const link of all.sort((a, b) => rankOf(a) - rankOf(b) || a.line - b.line)) {
    const key = `${link.relation} ${link.name} ${link.target ? idOf(link.target) : ''}`;
    if (!links.has(key)) links.set(key, link);
  }
  return [...links.values()];
}

/** Links between pages are many, and matter only once a section is read. */
export function rowLinksOf(documents: Documents, entries: readonly DocumentEntry[]): Link[] {
  return linksOf(documents, entries).filter(({ relation }) => !(entries[0]?.file.isProse && relation === 'links'));
}

function wordOf({ name, target, isGuess }: Link): string {
  return `${name}${isGuess ? '?' : ''}${target ? '' : '!'}`;
}

export function linkData({ name, line, target, isGuess }: Link): Data {
  return { name, line, id: target ? idOf(target) : null, ...(isGuess && { is_guess: true }) };
}

export function useData({ entry, mention, isGuess, reach }: Use): Data {
  const place = { id: entry.id, file: entry.file.path, line: mention.line };
  return { ...place, name: mention.name, ...(reach && { reach }), ...(isGuess && { is_guess: true }) };
}

/** `mentions: A, B?` for each relation that the links have. */
export function linkFacts(links: readonly Link[]): Fact[] {
  return RELATIONS.flatMap((relation) => {
    const own = links.filter((link) => link.relation === relation);
    const words = [...new Set(own.map(wordOf))];
    const shown = own.filter((link) => words.indexOf(wordOf(link)) < MAX_LINKS_IN_ROW);
    const data = {
      [relation]: shown.map(linkData),
      ...(shown.length < own.length && { [`${relation}_total`]: own.length }),
    };
    return own.length > 0 ? { text: `${relation}: ${someOf(words, MAX_LINKS_IN_ROW)}`, data } : [];
  });
}

/** Paths are shortened from the folder of the entry's own file, since they are mostly below it. */
export function usesFact({ file }: DocumentEntry, all: readonly Use[]): Fact {
  // A mapping that is passed on whole says least about one of its keys.
  const direct = all.filter(({ reach }) => reach !== 'whole');
  const uses = direct.length > 0 ? direct : all;
  const folder = file.path.slice(0, file.path.lastIndexOf('/') + 1);
  const places = uses.map(
    ({
      entry: {
        file: { path },
      },
      mention,
      isGuess,
    }) => `${path.startsWith(folder) ? path.slice(folder.length) : path}:${mention.line}${isGuess ? '?' : ''}`,
  );
  const label = direct.length > 0 ? 'used at' : `used with ${all[0]?.mention.name} at`;
  return {
    text: all.length === 0 ? 'no use found' : `${label} ${someOf([...new Set(places)], MAX_USES_IN_ROW)}`,
    data: { uses: uses.slice(0, MAX_USES_IN_ROW).map(useData), uses_total: all.length },
  };
}

/** Explains the marks that the rows of these entries have. */
export function legendFor(documents: Documents, entries: readonly DocumentEntry[]): Notice[] {
  const has = (isMarked: (link: Link) => boolean): boolean =>
    entries.some((entry) => rowLinksOf(documents, [entry]).some(isMarked));
  const hasGuessedUse = entries.some(
    (entry) =>
      entry.kind !== 'value' && documents.hasUses(entry) && documents.usesOf(entry).some(({ isGuess }) => isGuess),
  );
  const marks = [
    ...(hasGuessedUse || has(({ isGuess }) => isGuess) ? ['? marks a guess from the name'] : []),
    ...(!entries[0]?.file.isProse && has(({ target }) => !target)
      ? ['! marks what the repository does not declare']
      : []),
  ];
  return marks.length > 0 ? [{ note: marks.join('; ') }] : [];
}
