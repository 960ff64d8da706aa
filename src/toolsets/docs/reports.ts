/** What `get_doc_section` and `get_config_entries` answer: an outline, the hits of a query, or one entry in full. */
import type { DocumentEntry, DocumentFile, Documents, Target } from '../../analysis/documents/documents.js';
import { findEntries, type Hit } from '../../analysis/documents/find.js';
import { lineageOf } from '../../analysis/documents/model.js';
import { section, type Listing, type Notice, type Part, type Row } from '../../toolkit/report.js';
import { placeOf, rangeOf } from '../../toolkit/rows/symbol-rows.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { counted, quoted, tagsOf } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { legendFor, linkData, linksOf, useData, type Link } from './links.js';
import { findDocument, findDocuments, findEntry } from './lookup.js';
import { documentsFor } from './mention-sections.js';
import { documentPlaceIn } from './places.js';
import { textOf } from './reading.js';
import {
  coveredBy,
  documentHeader,
  entryHeader,
  fullLabelOf,
  hitRow,
  outlineOf,
  outlineRow,
  problemNotices,
  relationsOf,
  treeOf,
} from './rows.js';

export interface Question {
  readonly file?: string | undefined;
  readonly query?: string | undefined;
  readonly depth?: number | undefined;
}

/** The side of the documents that a tool answers for. */
export interface Side {
  readonly isProse: boolean;
  readonly list: string;
  readonly one: string;
  readonly files: string;
  readonly tool: string;
}

export const PROSE: Side = {
  isProse: true,
  list: 'sections',
  one: 'section',
  files: 'Markdown',
  tool: 'get_doc_section',
};
export const CONFIGURATION: Side = {
  isProse: false,
  list: 'entries',
  one: 'entry',
  files: 'YAML or template',
  tool: 'get_config_entries',
};

const OTHER_HITS = 8;
const LINK_PREVIEW = 20;
const DEFAULT_HITS = 25;

function outlines(documents: Documents, files: readonly DocumentFile[], side: Side, depth: number | undefined): Part[] {
  const [only] = files.length === 1 ? files : [];
  const entries = files.flatMap((file) => file.entries);
  const outline = outlineOf(entries, (entry) =>
    depth === undefined ? !entry.isDetail : lineageOf(entry).length <= depth,
  );
  const rowOf = (each: (typeof outline)[number]): Row => ({
    ...outlineRow(each, relationsOf(documents, each.entry, each.covers)),
    group: only ? undefined : each.entry.file.path,
  });
  const heading = `${side.list}: ${outline.length}${only ? '' : ` in ${files.length} files`}`;
  const none = files.length > 0 ? `no ${side.list}` : `no ${side.files} file is indexed`;
  return [
    ...(only ? [documentHeader(only)] : []),
    { name: side.list, sections: [section(side.list, heading, outline, rowOf, none)] },
    ...legendFor(documents, entries),
  ];
}

function placeOfTarget(target: Target | undefined): string {
  if (!target) return 'not declared in the repository';
  if ('symbol' in target) return placeOf(target.symbol);
  return 'entry' in target ? `${target.entry.file.path}:${rangeOf(target.entry)}` : target.path;
}

function linkListings(links: readonly Link[]): Listing[] {
  const rowOf = (link: Link): Row => {
    const place = placeOfTarget(link.target);
    const name = place.startsWith(link.name) ? '' : `${link.name}  `;
    return { text: `  ${link.line} ${name}${place}${tagsOf(link.isGuess ? ['guess'] : [])}`, data: linkData(link) };
  };
  return [...new Set(links.map(({ relation }) => relation))].map((name) => {
    const own = links.filter(({ relation }) => relation === name);
    return { name, sections: [section(name, `${name}: ${own.length}`, own, rowOf)], preview: LINK_PREVIEW };
  });
}

function usesListing(documents: Documents, entry: DocumentEntry): Listing {
  const uses = documents.usesOf(entry);
  const rowOf = (use: (typeof uses)[number]): Row => {
    const holder = lineageOf(use.entry).find(({ isDetail }) => !isDetail) ?? use.entry;
    const how = use.reach ? ` (${use.reach === 'whole' ? 'with all of' : 'only'} ${use.mention.name})` : '';
    const text = `${use.mention.line} in ${holder.kind === 'resource' ? '' : `${holder.kind} `}${holder.name}${how}`;
    return { group: use.entry.file.path, text: text + tagsOf(use.isGuess ? ['guess'] : []), data: useData(use) };
  };
  const none = 'no use found; a name that is computed, or used by a program or a packaged chart, is not seen';
  return { name: 'uses', sections: [section('uses', `uses: ${uses.length}`, uses, rowOf, none)] };
}

/** Prose comes with its text. Configuration comes with its keys, since its values can be secrets. */
function oneEntry(documents: Documents, entry: DocumentEntry, side: Side, depth: number | undefined): Part[] {
  const tree = treeOf(entry);
  const keys = outlineOf(
    tree,
    (each) =>
      lineageOf(each).length - lineageOf(entry).length <= (depth ?? 1) || (depth === undefined && !each.isDetail),
  );
  const inside = { name: side.list, sections: [section(side.list, '', keys, (each) => outlineRow(each))] };
  return [
    entryHeader(entry, side.one),
    ...(side.isProse ? textOf(documents, entry.file, entry) : [inside]),
    ...linkListings(linksOf(documents, tree)),
    ...(documents.hasUses(entry) ? [usesListing(documents, entry)] : []),
  ];
}

function otherHits(hits: readonly Hit[]): Listing {
  const rowOf = ({ entry, match }: Hit): Row => ({
    text: `  ${entry.file.path}:${rangeOf(entry)} ${fullLabelOf(entry)}`,
    data: { id: entry.id, match },
  });
  return {
    name: 'others',
    sections: [section('others', `other matches: ${hits.length}`, hits, rowOf)],
    preview: OTHER_HITS,
  };
}

function searched(
  documents: Documents,
  files: readonly DocumentFile[],
  query: string,
  side: Side,
  depth: number | undefined,
): Part[] {
  const { hits, unsearched } = findEntries(documents, files, query);
  const note = `the text of ${counted(unsearched, 'file')} was not searched; narrow it with "file"`;
  const notices: Notice[] = unsearched > 0 ? [{ state: 'truncated', note }] : [];
  const [best, ...rest] = hits;
  if (best && (rest.length === 0 || (best.match === 'exact' && rest[0]?.match !== 'exact')))
    return [...oneEntry(documents, best.entry, side, depth), otherHits(rest), ...notices];
  const scope = `${quoted(query)} in ${counted(files.length, `${side.files} file`)}`;
  const none = `no ${side.one} matches ${scope}${side.isProse ? '' : '; values are not searched'}`;
  const list = section(
    side.list,
    `${side.list} matching ${scope}: ${hits.length}`,
    hits,
    (hit) => hitRow(documents, hit),
    none,
  );
  return [
    { name: side.list, sections: [list], defaultLimit: DEFAULT_HITS },
    ...legendFor(
      documents,
      hits.flatMap(({ entry }) => coveredBy(entry)),
    ),
    ...notices,
  ];
}

function onSide(files: readonly DocumentFile[], input: string, side: Side): DocumentFile[] {
  const own = files.filter(({ isProse }) => isProse === side.isProse);
  if (own.length > 0) return own;
  const other = side.isProse ? CONFIGURATION : PROSE;
  throw new InputError('not_indexed', `${quoted(input)} has no ${side.files} text; ${other.tool} reads it.`);
}

export async function reportOn(side: Side, { file, query, depth }: Question, context: ToolContext): Promise<Part[]> {
  const documents = await documentsFor(context);
  const { snapshot } = context;
  // An id is taken in either argument.
  const place = [query, file]
    .map((each) => (each === undefined ? undefined : documentPlaceIn(context, each)))
    .find((each) => each && (each.key ?? each.line) !== undefined);
  if (place) {
    const document = findDocument(documents, snapshot, place.file);
    const entry = findEntry(documents, document, place);
    onSide([document], place.file, side);
    if (entry) return [...oneEntry(documents, entry, side, depth), ...problemNotices([document])];
    return reportOn(side, { file: document.path, depth }, context);
  }
  const files =
    file === undefined
      ? documents.files.filter(({ isProse }) => isProse === side.isProse)
      : onSide(findDocuments(documents, snapshot, file), file, side);
  const parts =
    query === undefined ? outlines(documents, files, side, depth) : searched(documents, files, query, side, depth);
  return [...parts, ...problemNotices(files)];
}
