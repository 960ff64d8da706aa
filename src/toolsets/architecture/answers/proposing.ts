/** The work of `architecture_propose`. Invariant: nothing here can save a status that binds, or touch the repository. */
import type { ProposedRelation } from '../../../analysis/architecture/saved.js';
import { matchesOf } from '../../../analysis/architecture/search.js';
import { recordsOf } from '../../../analysis/records.js';
import { insertProposal, proposalsIn, type ProposalRow } from '../../../records/architecture.js';
import { newId } from '../../../records/ids.js';
import { redacted } from '../../../records/redaction.js';
import type { WriteContext } from '../../../toolkit/define-tool.js';
import type { Notice, Part } from '../../../toolkit/report.js';
import { asName } from '../../../toolkit/rows/record-rows.js';
import { asQuote, REDACTION } from '../../../toolkit/rows/stored-text.js';
import { findSymbol } from '../../../toolkit/symbol-lookup.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { InputError } from '../../../workspace/input-error.js';
import { onOneLine } from '../../../workspace/strings/phrases.js';
import { findRecord, libraryOf, recordsNamed } from './library.js';
import { existingPath } from './linking.js';

interface Proposing {
  readonly title: string;
  readonly body: string;
  readonly type?: ProposalRow['type'] | undefined;
  readonly status?: ProposalRow['status'] | undefined;
  readonly components?: readonly string[] | undefined;
  readonly supersedes?: readonly string[] | undefined;
  readonly implements?: readonly string[] | undefined;
}

export interface ProposalPlan {
  readonly row: Pick<ProposalRow, 'type' | 'status' | 'title' | 'body' | 'components' | 'relations' | 'places'>;
  /** The ids of records on the same subject, which it does not name. */
  readonly similar: readonly string[];
  readonly notices: readonly Notice[];
}

const MAX_OPEN_PROPOSALS = 200;
const MAX_ENTRIES = 20;
const MAX_COMPONENT_LENGTH = 80;
const MAX_SIMILAR = 3;

export async function planProposal(args: Proposing, context: ToolContext): Promise<ProposalPlan> {
  const { type = 'adr', status = 'proposed', supersedes = [], implements: carried = [] } = args;
  const names = (args.components ?? []).flatMap((each) => each.split(/[,;]/).map(onOneLine)).filter(Boolean);
  for (const [name, { length }] of Object.entries({ components: names, supersedes, implements: carried }))
    if (length > MAX_ENTRIES)
      throw new InputError('invalid_argument', `"${name}" has ${length} entries; give at most ${MAX_ENTRIES}.`);
  if (names.some(({ length }) => length > MAX_COMPONENT_LENGTH))
    throw new InputError(
      'invalid_argument',
      `Each of "components" must be a name of at most ${MAX_COMPONENT_LENGTH} characters.`,
    );
  const library = await libraryOf(context);
  const relationTo = (kind: ProposedRelation['kind'], written: string): ProposedRelation => {
    const { id, path } = findRecord(library, written);
    if (path !== '') return { kind, path };
    throw new InputError('invalid_argument', `${id} is only a proposal; "${kind}" takes records of the repository.`);
  };
  const isRecord = (written: string): boolean =>
    /^(?:ADR|RFC|STD)\W?\d+$/i.test(written) || (/[\d/-]/.test(written) && recordsNamed(library, written).length > 0);
  const relations = [
    ...supersedes.flatMap((each) => each.split(/,\s*/)).map((each) => relationTo('supersedes', each)),
    ...carried.filter(isRecord).map((each) => relationTo('implements', each)),
  ];
  const places = carried.flatMap((each) =>
    isRecord(each) ? [] : (existingPath(context, each) ?? findSymbol(context.snapshot, each).symbol.id),
  );
  const given = [onOneLine(args.title), args.body.trim(), ...names];
  const [title = '', body = '', ...components] = given.map(redacted);
  const others = library.catalog.records.filter(
    ({ path, type: own }) => own !== 'overview' && !relations.some((each) => each.path === path),
  );
  const similar = matchesOf([...others, ...library.proposals], title).filter(({ isOnSubject }) => isOnSubject);
  const asJson = (items: readonly unknown[]): string =>
    `[${[...new Set(items.map((item) => JSON.stringify(item)))].join(',')}]`;
  return {
    row: {
      type,
      status,
      title,
      body,
      components: asJson(components),
      relations: asJson(relations),
      places: asJson(places),
    },
    similar: similar.slice(0, MAX_SIMILAR).map(({ record }) => record.id),
    notices: [title, body, ...components].every((text, at) => text === given[at]) ? [] : [REDACTION],
  };
}

export async function commitProposal(
  { row, similar, notices }: ProposalPlan,
  { project, signal, caller }: WriteContext,
): Promise<Part[]> {
  const records = recordsOf(project);
  const { scope } = records;
  const { type, status, title } = row;
  const made = { id: newId('prop'), author: caller.actor, client: caller.client, created_at: new Date().toISOString() };
  await records.write(
    async (db) => {
      const open = (await proposalsIn(db, scope)).filter(({ state }) => state === 'open');
      const twin = open.find((each) => each.title.toLowerCase() === title.toLowerCase());
      if (twin)
        throw new InputError(
          'duplicate_proposal',
          `${twin.id} has this title already; read it with architecture_get, or choose another title.`,
        );
      if (open.length >= MAX_OPEN_PROPOSALS)
        throw new InputError(
          'limit_reached',
          `${MAX_OPEN_PROPOSALS} proposals are open, the most there may be; ask the user to write or withdraw some with sextant architecture.`,
        );
      await insertProposal(db, { ...row, ...made, scope, state: 'open', closed_at: null, path: null });
    },
    { signal },
  );
  return [
    {
      text: `${made.id} ${asQuote(title)} is saved as ${status}, outside the repository. It is not a decision.`,
      data: { ...made, type, title, status, binds: false, state: 'open', similar },
    },
    { note: `tell the user what you proposed; they make it a file with: sextant architecture write ${made.id}` },
    ...(similar.length > 0 ? [{ note: `on a like subject: ${similar.map(asName).join(', ')}` }] : []),
    ...notices,
  ];
}
