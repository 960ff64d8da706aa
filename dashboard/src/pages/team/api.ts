/** How a team's pages reach its routes. */
import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { use } from 'react';
import { useApi, type Query } from '../../api/queries';
import { request } from '../../api/request';
import { queryOf, type Params } from '../../lib/location';
import { ScopeContext } from '../../shell/workspace';
import { ACCOUNTS } from '../entrance/identity';
import type { Role } from './roles';

export const PLATFORM = `${ACCOUNTS}/platform`;

export interface Person {
  readonly user_id: string;
  readonly email: string;
  readonly name: string;
}

export interface Member extends Person {
  readonly role: Role;
  readonly joined_at: string;
  readonly suspended_at: string | null;
  readonly account_suspended_at: string | null;
}

export interface Team {
  readonly id: string;
  readonly name: string;
  readonly members: readonly Person[];
}

/** The start of the chosen organisation's routes. */
export function useOrganisationPath(): string {
  return `${ACCOUNTS}/orgs/${use(ScopeContext).org}`;
}

export function useMembers(): Query<{ readonly members: readonly Member[] }> {
  return useApi(`${useOrganisationPath()}/members`);
}

export function useTeams(): Query<{ readonly teams: readonly Team[] }> {
  return useApi(`${useOrganisationPath()}/teams`);
}

export interface Pages<Row> extends Query<readonly Row[]> {
  readonly hasMore: boolean;
  readonly showMore: () => void;
}

interface PagesOptions<Row> {
  readonly params?: Params;
  /** Every request is an entry of the audit log, so a list is watched only while it is changing. */
  readonly refetchMs?: (rows: readonly Row[]) => number | false;
}

type Page = Readonly<Record<string, unknown>> & {
  readonly next_cursor?: string | null;
  readonly next_offset?: number | null;
};

function nextOf({ next_cursor: cursor, next_offset: offset }: Page): Params | undefined {
  return cursor || offset ? { cursor, offset } : undefined;
}

/** The rows under `list` of a route that answers in pages. */
export function usePages<Row>(path: string, list: string, { params, refetchMs }: PagesOptions<Row> = {}): Pages<Row> {
  const { org } = use(ScopeContext);
  const rowsOf = (pages: readonly Page[]): Row[] => pages.flatMap((page) => page[list] as Row[]);
  const query = useInfiniteQuery({
    queryKey: [path, org, 'pages', params],
    queryFn: ({ pageParam, signal }) =>
      request<Page>('GET', path + queryOf({ ...params, ...pageParam }), { org, signal }),
    initialPageParam: {} as Params,
    getNextPageParam: nextOf,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => refetchMs?.(rowsOf(state.data?.pages ?? [])) ?? false,
  });
  return {
    data: query.data && rowsOf(query.data.pages),
    error: query.error,
    failureReason: query.failureReason,
    isFetching: query.isFetching,
    isPlaceholderData: query.isPlaceholderData,
    refetch: query.refetch,
    hasMore: query.hasNextPage,
    showMore: () => void query.fetchNextPage(),
  };
}
