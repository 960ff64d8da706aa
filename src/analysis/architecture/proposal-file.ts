/** A proposal as a file, in the style and numbering of the folder that it goes into. */
import { posix } from 'node:path';
import { groupedBy } from '../../facts/grouping.js';
import type { ProposalRow } from '../../records/architecture.js';
import { baseNameOf, childOf, folderOf } from '../../workspace/paths.js';
import type { Catalog } from './catalog.js';
import { PROSE_EXTENSION, stemOf } from './locations.js';
import type { ArchitectureRecord, FieldStyle } from './model.js';
import { readRecord } from './reading/read-record.js';
import { relationsOfProposal } from './saved.js';

const DEFAULT_FOLDERS = { adr: 'docs/adr', standard: 'docs/standards', rfc: 'docs/rfcs' } as const;
const MAX_SLUG_LENGTH = 60;
const DATED = /^\d{4}(-?)\d\d-?\d\d[-_]/;

/** That of the record which it supersedes, or else the one that `.adr-dir` names, or else the fullest. */
export function folderFor(row: ProposalRow, { records, locations }: Catalog): string {
  const alike = records.filter(({ type }) => type === row.type);
  const superseded = relationsOfProposal(row).find(
    ({ kind, path }) => kind === 'supersedes' && alike.some((each) => each.path === path),
  );
  const [fullest] = [...groupedBy(alike, ({ path }) => locations.files.get(path)?.folder)].sort(
    (a, b) => b[1].length - a[1].length,
  );
  if (superseded) return holderOf(superseded.path);
  return (row.type === 'adr' ? locations.declared[0] : undefined) ?? fullest?.[0] ?? DEFAULT_FOLDERS[row.type];
}

/** The folder in which the record has its name. */
function holderOf(path: string): string {
  return baseNameOf(path).startsWith(stemOf(path)) ? folderOf(path) : folderOf(folderOf(path));
}

function slugOf(title: string): string {
  const words =
    title
      .normalize('NFKD')
      .toLowerCase()
      .replace(/\p{M}|['\u2019]/gu, '')
      .match(/[\p{L}\d]+/gu) ?? [];
  const slug = words.join('-');
  return (
    (slug.length > MAX_SLUG_LENGTH ? slug.slice(0, MAX_SLUG_LENGTH + 1).replace(/-[^-]*$/, '') : slug).toWellFormed() ||
    'record'
  );
}

/** `names` are all that the folder holds, since a file that is ignored or unread still has its number. */
function nameFor(
  title: string,
  model: ArchitectureRecord | undefined,
  names: readonly string[],
  day: string,
): { stem: string; number?: number } {
  const stem = model ? stemOf(model.path) : '0000-';
  const dated = DATED.exec(stem);
  if (dated) return { stem: `${day.replaceAll('-', dated[1] ?? '')}-${slugOf(title)}` };
  const [, prefix = '', digits, separator] =
    /^(\D*)(\d+)([-_]?)/.exec(model?.number === undefined && model ? '' : stem) ?? [];
  if (digits === undefined) return { stem: slugOf(title) };
  const taken = names.flatMap(
    (name) => (name.startsWith(prefix) && /^\d{1,5}(?!\d)/.exec(name.slice(prefix.length))?.[0]) || [],
  );
  const number = Math.max(0, ...taken.map(Number)) + 1;
  const slug = separator === '_' && !stem.includes('-') ? slugOf(title).replaceAll('-', '_') : slugOf(title);
  return { stem: `${prefix}${String(number).padStart(digits.length, '0')}${separator || '-'}${slug}`, number };
}

/** Without a title, a status or front matter of its own, which would speak against those of the file. */
function bodyOf({ body }: ProposalRow): string {
  const lines = body.split('\n');
  const { document, statusField } = readRecord(body, 'proposal.md');
  const dropped = new Set(statusField ? [statusField.line] : []);
  const sections = document.entries.filter(({ kind }) => kind === 'section');
  for (const { kind, name, startLine, endLine } of document.entries) {
    const isTitle =
      startLine === sections[0]?.startLine &&
      sections.filter(({ parent }) => parent < 0).length === 1 &&
      lines[startLine - 1]?.startsWith('# ');
    const last = kind === 'front_matter' || /^status(?::|$)/i.test(name) ? endLine : isTitle ? startLine : 0;
    for (let line = startLine; line <= last; line++) dropped.add(line);
  }
  return lines
    .filter((_, at) => !dropped.has(at + 1))
    .join('\n')
    .trim();
}

type Fields = readonly (readonly [name: string, values: readonly string[]])[];

function headOf(style: FieldStyle, heading: string, fields: Fields): string {
  const lines = (form: (name: string, value: string) => string, shown = fields): string[] =>
    shown.map(([name, values]) => form(name, values.join(', ')));
  switch (style) {
    case 'front_matter': {
      const matter = fields.map(([name, values]) => {
        const texts = values.map((value) => value.replace(/^`(.*)`$/, '$1').replace(/^\[.*\]\((.*)\)$/, '$1'));
        return `${name.toLowerCase().replace(' ', '-')}: ${/^(?:Status|Date)$/.test(name) ? texts[0] : JSON.stringify(texts)}`;
      });
      return ['---', ...matter, '---', '', heading].join('\n');
    }
    case 'table':
      return [
        heading,
        '',
        '| | |',
        '| --- | --- |',
        ...lines((name, value) => `| ${name} | ${value.replaceAll('|', '/')} |`),
      ].join('\n');
    case 'bullet':
      return [heading, '', ...lines((name, value) => `- ${name}: ${value}`)].join('\n');
    case 'line':
      return [heading, ...lines((name, value) => `${name}: ${value}`)].join('\n\n');
    case 'section': {
      const inStatus = fields.filter(([name]) => /^(?:Status|Supersedes)$/.test(name));
      return [
        heading,
        ...lines(
          (name, value) => `${name}: ${value}`,
          fields.filter((field) => !inStatus.includes(field)),
        ),
        '## Status',
        ...lines((name, value) => (name === 'Status' ? value : `${name} ${value}`), inStatus),
      ].join('\n\n');
    }
  }
}

/** Headings, links and code spans. The rest of a body is left for the person who commits it. */
function inMarkup(markdown: string, extension: string): string {
  if (!/^\.(?:rst|adoc|asciidoc)$/i.test(extension)) return markdown;
  const isRst = extension.toLowerCase() === '.rst';
  const prose = (text: string): string =>
    (isRst ? text.replace(/`([^`\n]+)`/g, '``$1``') : text)
      .replace(/\[([^\][\n]+)\]\(([^)\s]+)\)/g, isRst ? '`$1 <$2>`_' : 'link:$2[$1]')
      .replace(/^(#{1,6}) (.*)$/gm, (_, { length }: string, title: string) =>
        isRst ? `${title}\n${('=-~^"+'[length - 1] ?? '').repeat(title.length)}` : `${'='.repeat(length)} ${title}`,
      );
  const code = (text: string): string => (isRst ? `::\n\n${text.replace(/^(?=.)/gm, '    ')}` : `----\n${text}----\n`);
  return markdown
    .split(/^```.*\n/m)
    .map((piece, at) => (at % 2 === 0 ? prose(piece) : code(piece)))
    .join('');
}

export function fileFor(
  row: ProposalRow,
  catalog: Catalog,
  { folder, names, day }: { readonly folder: string; readonly names: readonly string[]; readonly day: string },
): { path: string; text: string } {
  const beside = catalog.records.filter(({ path, type }) => holderOf(path) === folder && type === row.type);
  const byAge = beside.toSorted(
    (a, b) =>
      (a.number ?? -1) - (b.number ?? -1) || Number(DATED.test(stemOf(a.path))) - Number(DATED.test(stemOf(b.path))),
  );
  const model = byAge.at(-1);
  const status = byAge.findLast(({ facts }) => facts.statusField)?.facts.statusField;
  const { stem, number } = nameFor(row.title, model, names, day);
  const extension = PROSE_EXTENSION.exec(model?.path ?? '')?.[0] ?? '.md';
  const prefix =
    number === undefined
      ? ''
      : (model?.facts.titlePrefix ?? '0. ').replace(/\d+/, (digits) =>
          String(number).padStart(digits.startsWith('0') ? digits.length : 0, '0'),
        );
  const linksTo = (kind: string): string[] =>
    relationsOfProposal(row).flatMap(({ path, kind: own }) =>
      own === kind
        ? `[${catalog.finder.at(path)?.label ?? stemOf(path)}](${encodeURI(posix.relative(`/${folder}`, `/${path}`))})`
        : [],
    );
  const word = /^\p{Ll}/u.test(status?.text ?? '')
    ? row.status
    : row.status.replace(/^./, (letter) => letter.toUpperCase());
  const fields: Fields = [
    ['Status', [word]],
    ['Date', [day]],
    ['Components', JSON.parse(row.components) as string[]],
    ['Applies to', (JSON.parse(row.places) as string[]).map((place) => `\`${place}\``)],
    ['Supersedes', linksTo('supersedes')],
    ['Implements', linksTo('implements')],
  ];
  const isMarkdown = /^\.m/i.test(extension);
  const style = isMarkdown ? (status?.style ?? 'section') : 'section';
  const head = headOf(
    style,
    `# ${prefix}${row.title}`,
    fields.filter(([, values]) => values.length > 0),
  );
  const body = bodyOf(row);
  const opening = /^#{1,6} Decision\b/im.test(body) ? 'Summary' : 'Decision';
  // Without a heading, the body would run on as part of the status.
  const text = `${head}\n\n${/^#{1,6} /.test(body) ? '' : `## ${opening}\n\n`}${body}\n`;
  return { path: childOf(folder, stem + extension), text: inMarkup(text, extension) };
}
