/** How pages read and write. Answers are asked for again whenever the window gets the focus, so they follow saves. */
import {
  focusManager,
  keepPreviousData,
  QueryCache,
  QueryClient,
  useMutation,
  useQuery,
  type UseMutationResult,
} from '@tanstack/react-query';
import { use } from 'react';
import { OWN_ROOT, ScopeContext } from '../shell/workspace';
import type { Answer, Continuation } from './answers';
import { ApiError, request, type Method } from './request';

type Arguments = Readonly<Record<string, unknown>>;

export interface Query<Data> {
  readonly data: Data | undefined;
  readonly error: Error | null;
  /** Why the last attempt failed, while another is made. */
  readonly failureReason: Error | null;
  readonly isFetching: boolean;
  /** Whether `data` still answers earlier arguments. */
  readonly isPlaceholderData: boolean;
  readonly refetch: () => unknown;
}

export interface ToolQuery<Data> extends Query<Data> {
  /** Adds the next rows of a list that was cut to `data`. */
  readonly continueWith: (more: Continuation) => void;
}

export interface QueryOptions {
  readonly enabled?: boolean;
  /** Whether the last answer stays while that of new arguments loads, as for a filter. */
  readonly keepsPrevious?: boolean;
  readonly refetchMs?: number | false;
}

interface RouteOptions<Data> extends QueryOptions {
  /** In place of `refetchMs`, for what is watched only while it is changing. */
  readonly refetchMsFor?: (data: Data) => number | false;
}

export const ME = '/api/v1/accounts/me';
// The most that a tool allows. A person scrolls where an agent pays.
const WHOLE = { max_tokens: 20_000 };

// The library follows only whether the page is visible, as it always is beside an editor.
focusManager.setEventListener((onFocus) => {
  const listener = (): void => onFocus();
  for (const event of ['focus', 'visibilitychange']) addEventListener(event, listener);
  return () => {
    for (const event of ['focus', 'visibilitychange']) removeEventListener(event, listener);
  };
});

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({
    onError(error, { queryKey: [path] }) {
      // The sign-in has ended, and asking who is signed in brings up its form.
      if (error instanceof ApiError && error.status === 401 && path !== ME)
        void queryClient.invalidateQueries({ queryKey: [ME] });
    },
  }),
  defaultOptions: {
    queries: {
      staleTime: 2000,
      // The server is often on this machine, which needs no network.
      networkMode: 'always',
      retry: (_, error) => error instanceof ApiError && error.code === 'indexing',
      retryDelay: 1000,
    },
    mutations: { networkMode: 'always' },
  },
});

function settingsOf({ enabled = true, keepsPrevious, refetchMs = false }: QueryOptions): object {
  return { enabled, refetchInterval: refetchMs, ...(keepsPrevious && { placeholderData: keepPreviousData }) };
}

/** A GET of a route. */
export function useApi<Data>(path: string, { refetchMsFor, ...options }: RouteOptions<Data> = {}): Query<Data> {
  const { org } = use(ScopeContext);
  return useQuery<Data>({
    queryKey: [path, org],
    queryFn: ({ signal }) => request<Data>('GET', path, { org, signal }),
    ...settingsOf(options),
    ...(refetchMsFor && { refetchInterval: ({ state: { data } }) => data !== undefined && refetchMsFor(data) }),
  });
}

type Whole = Answer & Arguments;

interface Paged {
  readonly whole: Whole;
  /** The list that each further page continued. */
  readonly continued: readonly string[];
}

/** A later page has only the list that it continues. Its other lists are empty, and `totals` names them all. */
function joined(whole: Whole, page: Whole, list: string): Whole {
  const lists = Object.keys(page.totals ?? {}).flatMap((key) => {
    const [earlier, later] = [whole[key], page[key]];
    return Array.isArray(earlier) && Array.isArray(later) ? [[key, earlier.concat(later)] as const] : [];
  });
  const more = [
    ...(whole.more ?? []).filter((each) => each.list !== list),
    ...(page.more ?? []).filter((each) => each.list === list),
  ];
  return { ...whole, ...Object.fromEntries(lists), more };
}

function inRepository(repo: string | undefined, args: Arguments): Arguments {
  return { repo: repo === OWN_ROOT ? undefined : repo, ...args };
}

/** A tool's answer about the chosen repository. A tool about several takes `repo: undefined`. */
export function useTool<Data extends Answer>(
  tool: string,
  args: Arguments = {},
  options: QueryOptions = {},
): ToolQuery<Data> {
  const { org, repo } = use(ScopeContext);
  const body = inRepository(repo, { ...WHOLE, ...args });
  const queryKey = [`/tools/${tool}`, org, body];
  const ask = (more: Continuation | undefined, signal?: AbortSignal): Promise<Whole> =>
    request('POST', `/tools/${tool}`, { body: { ...body, ...more?.continue_with }, org, signal });
  const extended = async ({ whole, continued }: Paged, list: string, signal?: AbortSignal): Promise<Paged> => {
    const more = whole.more?.find((each) => each.list === list);
    return more
      ? { whole: joined(whole, await ask(more, signal), list), continued: [...continued, list] }
      : { whole, continued };
  };
  const query = useQuery({
    queryKey,
    async queryFn({ signal }): Promise<Paged> {
      let paged: Paged = { whole: await ask(undefined, signal), continued: [] };
      // What the user has unfolded stays unfolded.
      for (const list of queryClient.getQueryData<Paged>(queryKey)?.continued ?? [])
        paged = await extended(paged, list, signal);
      return paged;
    },
    ...settingsOf(options),
  });
  const next = useMutation({
    mutationFn: async ({ list }: Continuation) =>
      query.data && queryClient.setQueryData(queryKey, await extended(query.data, list)),
    // Asking anew shows why, if the trouble lasts.
    onError: () => query.refetch(),
  });
  return {
    data: query.data?.whole as Data | undefined,
    error: query.error,
    failureReason: query.failureReason,
    isFetching: query.isFetching || next.isPending,
    isPlaceholderData: query.isPlaceholderData,
    refetch: query.refetch,
    continueWith: next.mutate,
  };
}

export interface Sender {
  <Result = unknown>(method: Method, path: string, body?: unknown): Promise<Result>;
  /** Calls a tool about the chosen repository. */
  readonly tool: <Result = unknown>(name: string, args: Arguments) => Promise<Result>;
}

export type Action<Input = void, Result = unknown> = UseMutationResult<Result, Error, Input>;

/** Something that the user does. Once it has worked, all that is shown is asked for again. */
export function useAction<Input = void, Result = unknown>(
  work: (send: Sender, input: Input) => Promise<Result>,
): Action<Input, Result> {
  const { org, repo } = use(ScopeContext);
  const send = <Each>(method: Method, path: string, body?: unknown): Promise<Each> =>
    request(method, path, { body, org });
  const tool = <Each>(name: string, args: Arguments): Promise<Each> =>
    send('POST', `/tools/${name}`, inRepository(repo, args));
  return useMutation({
    mutationFn: (input: Input) => work(Object.assign(send, { tool }), input),
    onSuccess: () => queryClient.invalidateQueries(),
  });
}
