/** The answer of `search_all_repos`. Invariant: a repository that was not searched is named, never taken for empty. */
import { filesThatMayHide } from '../../analysis/partial-files.js';
import { searchSymbols } from '../../search/search.js';
import { section, type Notice, type Part, type Row } from '../../toolkit/report.js';
import { signedData, symbolLine } from '../../toolkit/rows/symbol-rows.js';
import type { KnownRepository, RepositoriesContext, ToolContext, Unvisited } from '../../toolkit/tool.js';
import { clipped, counted, quoted, someOf } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { howToRegister } from './repository-rows.js';

interface Question {
  readonly query: string;
  readonly prefix: string | undefined;
  readonly perRepo: number;
}

/** Plain data, so that it keeps nothing of a repository that has been closed since. */
interface Findings {
  readonly hits: readonly { readonly text: string; readonly data: object; readonly score: number }[];
  readonly matches: number;
  readonly isCapped: boolean;
  readonly mayHide: boolean;
  readonly worktree: string | undefined;
}

interface Searched {
  readonly repository: KnownRepository;
  readonly result: Findings;
}

const MAX_SIGNATURE_LENGTH = 110;
const MAX_REASON_LENGTH = 240;
const MAX_NAMES = 10;

function findingsIn({ snapshot, worktree }: ToolContext, { query, perRepo }: Question): Findings {
  const { hits, isCapped } = searchSymbols(snapshot, query, {});
  return {
    hits: hits.slice(0, perRepo).map(({ symbol, score }) => {
      const shown = { ...symbol, signature: clipped(symbol.signature, MAX_SIGNATURE_LENGTH) };
      return { text: symbolLine(shown), data: signedData(shown), score };
    }),
    matches: hits.length,
    isCapped,
    mayHide: !hits.some(({ signals }) => signals.exact) && filesThatMayHide(snapshot, query).length > 0,
    worktree,
  };
}

function rowsOf({ repository: { name }, result: { hits, matches, isCapped, worktree } }: Searched): Row[] {
  const notes = [
    ...(matches > hits.length ? [`best ${hits.length} of ${matches}${isCapped ? '+' : ''}`] : []),
    ...(worktree === undefined ? [] : [`worktree ${worktree}`]),
  ];
  return hits.map(({ text, data, score }) => ({
    group: `${name}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`,
    text,
    data: { repo: name, ...(worktree !== undefined && { worktree }), ...data, score, repo_matches: matches },
  }));
}

function unvisitedRow({ repository: { name }, state, reason: whole }: Unvisited): Row {
  const reason = clipped(whole, MAX_REASON_LENGTH);
  return { text: `  ${name}: ${reason}`, data: { repo: name, state, reason } };
}

function namesOf(repositories: readonly KnownRepository[]): string {
  return someOf(
    repositories.map(({ name }) => name),
    MAX_NAMES,
  );
}

function noticesOf(searched: readonly Searched[], unvisited: readonly Unvisited[]): Notice[] {
  const inState = (wanted: Unvisited['state']): Unvisited[] => unvisited.filter(({ state }) => state === wanted);
  const kinds = [
    ['indexing', inState('indexing'), 'repeat the call to include'],
    ['unavailable', inState('unavailable'), 'there may be more in'],
    ['partial', searched.filter(({ result }) => result.mayHide), 'syntax errors may hide a declaration in'],
  ] as const;
  return kinds.flatMap(([state, visits, words]) =>
    visits.length === 0 ? [] : { state, note: `${words} ${namesOf(visits.map(({ repository }) => repository))}` },
  );
}

export function withPrefix(all: readonly KnownRepository[], prefix: string | undefined): readonly KnownRepository[] {
  if (prefix === undefined || all.length === 0) return all;
  const chosen = all.filter(({ name }) => name.toLowerCase().startsWith(prefix.trim().toLowerCase()));
  if (chosen.length > 0) return chosen;
  throw new InputError('unknown_repo', `No name starts with ${quoted(prefix)}; the repositories are: ${namesOf(all)}.`);
}

export async function reportOnAll(
  { repositories, visit, isManaged }: RepositoriesContext,
  question: Question,
): Promise<Part[]> {
  const visits = await visit(withPrefix(repositories, question.prefix), (context) => findingsIn(context, question));
  const searched = visits.filter((each) => 'result' in each);
  const unvisited = visits.filter((each) => 'state' in each);
  const bestOf = ({ result }: Searched): number => result.hits[0]?.score ?? 0;
  const matching = searched.filter(({ result }) => result.matches > 0).sort((a, b) => bestOf(b) - bestOf(a));
  const rows = matching.flatMap(rowsOf);
  const reach = counted(searched.length, 'repository', 'repositories');
  const heading = `${counted(rows.length, 'match', 'matches')} from ${matching.length} of ${reach} searched`;
  const none =
    repositories.length === 0
      ? `no repository to search; ${howToRegister(isManaged)}`
      : `no symbol matches in ${reach}; strings and function bodies are not searched`;
  const left = section('not_searched', `not searched: ${unvisited.length}`, unvisited, unvisitedRow);
  return [
    { text: '', data: { searched: searched.length } },
    { name: 'items', sections: [section('items', heading, rows, (row) => row, none)] },
    { name: 'not_searched', sections: [left], preview: MAX_NAMES },
    ...noticesOf(searched, unvisited),
  ];
}
