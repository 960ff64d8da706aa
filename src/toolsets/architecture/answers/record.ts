/** The answer of `architecture_get`. */
import { targetOf, type CodeLink } from '../../../analysis/architecture/code-links.js';
import { issuesOf } from '../../../analysis/architecture/issues.js';
import { chainOf, type ArchitectureRecord } from '../../../analysis/architecture/model.js';
import { detail, section, type Listing, type Part, type Row } from '../../../toolkit/report.js';
import { asName, issueRow, recordData, recordLine } from '../../../toolkit/rows/record-rows.js';
import { asBlockQuote, asQuote, QUOTED_DATA } from '../../../toolkit/rows/stored-text.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { someOf } from '../../../toolkit/wording.js';
import { allCodeLinks, findRecord, gapsOf, libraryOf } from './library.js';
import { proposalData, proposalText } from './lists.js';

// So that a page of the smallest budget can hold a row of a proposal's body.
const BODY_PIECES = /[^\n]{0,400}\n|[^\n]{1,400}/gu;

function listing<Item>(
  name: string,
  heading: string,
  items: readonly Item[],
  rowOf: (item: Item) => Row,
  whenEmpty = '',
): Listing {
  return { name, sections: [section(name, `${heading}: ${items.length}`, items, rowOf, whenEmpty)] };
}

function codeRow(link: CodeLink): Row {
  const { source, kind, path, symbol, line, isGuess = false, saved } = link;
  const note = saved?.note ? `: ${asQuote(saved.note, 300)}` : '';
  const how = saved
    ? `linked by ${asQuote(saved.author, 60)} on ${saved.created_at.slice(0, 10)} (${saved.id})${note}`
    : source === 'cited'
      ? `cited by a comment on its line ${line}`
      : `${source}${line ? ` on line ${line} of the record` : ''}`;
  const range = symbol ? ` lines ${symbol.startLine}-${symbol.endLine}` : kind === 'file' ? '' : ` [${kind}]`;
  return {
    text: `${asName(targetOf(link))}${range}  ${how}${isGuess ? ' [guess]' : ''}`,
    data: {
      target: targetOf(link),
      kind,
      file: kind === 'symbol' || kind === 'file' ? path : null,
      start_line: symbol?.startLine ?? null,
      end_line: symbol?.endLine ?? null,
      source,
      source_line: line || null,
      is_guess: isGuess,
      ...(saved && {
        link: {
          id: saved.id,
          author: saved.author,
          client: saved.client,
          created_at: saved.created_at,
          note: saved.note,
        },
      }),
    },
  };
}

function factsOf(record: ArchitectureRecord): Part[] {
  const { facts, components, path, status } = record;
  const { statusField, date, decision, document } = facts;
  const written = statusField
    ? `${asQuote(statusField.text)} (line ${statusField.line})`
    : status === 'unknown'
      ? 'none'
      : `none, taken as ${status}`;
  const lines = [
    path && `status as written: ${written}`,
    date && `date: ${date}`,
    components.length > 0 && `components: ${someOf(components.map(asName), 10)}`,
    decision?.summary && `decision: ${asQuote(decision.summary)}`,
    path && `whole text: ${asName(path)}:1-${document.lineCount}`,
  ];
  const { id, binds } = record;
  return [
    {
      text: recordLine(record),
      data: { record: recordData(record) },
      brief: { text: `${asName(id)} ${status}`, data: { record: { id, status, binds } } },
    },
    detail(lines.filter(Boolean).join('\n'), {
      summary: decision?.summary ?? null,
      line_count: path ? document.lineCount : null,
    }),
  ];
}

export async function recordReport({ id }: { readonly id: string }, context: ToolContext): Promise<Part[]> {
  const library = await libraryOf(context);
  const { catalog, saved, proposals } = library;
  const record = findRecord(library, id);
  const code = await allCodeLinks(library, context);
  const proposal = saved.proposals.find((each) => each.record === record);
  const related = [
    ...record.relations.filter(({ kind }) => !kind.startsWith('supersede')),
    ...proposals.flatMap((other) =>
      other.relations.flatMap(({ kind, other: target }) =>
        target === record ? { kind: kind === 'supersedes' ? 'proposed_successor' : 'implemented_by', other } : [],
      ),
    ),
  ];
  const rowOf = (other: ArchitectureRecord): Row => ({ text: recordLine(other), data: recordData(other) });
  const issues = issuesOf(catalog, saved, code, proposals).filter(({ records }) => records.includes(record));
  const body = proposal?.row.body.match(BODY_PIECES) ?? [];
  return [
    ...factsOf(record),
    ...(proposal ? [detail(proposalText(proposal), { proposal: proposalData(proposal) })] : []),
    listing('successors', 'superseded by, the nearest first', chainOf(record, 'superseded_by'), rowOf),
    listing(
      'predecessors',
      `${proposal ? 'would supersede' : 'supersedes'}, the nearest first`,
      chainOf(record, 'supersedes'),
      rowOf,
    ),
    listing('related', 'related', related, ({ kind, other }) => ({
      text: `${kind} ${recordLine(other)}`,
      data: { relation: kind, ...recordData(other) },
    })),
    listing('issues', 'issues', issues, issueRow),
    listing('code', 'code', code.of(record), codeRow, 'code: none is listed, linked, cited or named'),
    ...(proposal
      ? [
          {
            ...listing('body', 'body lines', body, (piece) => ({
              text: asBlockQuote(piece.replace(/\n$/, '')),
              data: piece,
            })),
            share: 3,
          },
        ]
      : []),
    ...(proposal ? [] : gapsOf(library)),
    QUOTED_DATA,
  ];
}
