/**
 * Asks GitHub, GitLab or Forgejo which repositories an organisation has.
 *
 * Invariant: no URL in an answer is ever used. Pages are asked for by number, and clone URLs are built on the host that was asked.
 */
import * as z from 'zod';
import { InputError } from '../../../workspace/input-error.js';
import type { TeamTables } from '../../store/tables.js';
import { allowedUrl, destinationOf, type RemotePolicy, type Resolver } from '../remote-policy.js';
import type { GitCredential } from '../secrets.js';
import { getJson } from './request.js';

export type ProviderKind = TeamTables['providers']['kind'];

export interface Listed {
  /** As in `owner/name`. */
  readonly path: string;
  readonly isFork: boolean;
  readonly isArchived: boolean;
  readonly isEmpty: boolean;
}

export interface Asked {
  readonly kind: ProviderKind;
  readonly location: string;
  readonly credential: GitCredential | undefined;
}

const MAX_LISTED = 5000;
const MAX_PAGES = 500;
const OPTIONAL_FLAG = z.boolean().nullish();

const AS_GITHUB = z
  .object({ full_name: z.string(), fork: OPTIONAL_FLAG, archived: OPTIONAL_FLAG, empty: OPTIONAL_FLAG })
  .transform((each) => ({
    path: each.full_name,
    isFork: Boolean(each.fork),
    isArchived: Boolean(each.archived),
    isEmpty: Boolean(each.empty),
  }));
const AS_GITLAB = z
  .object({
    path_with_namespace: z.string(),
    forked_from_project: z.unknown().optional(),
    archived: OPTIONAL_FLAG,
    empty_repo: OPTIONAL_FLAG,
  })
  .transform((each) => ({
    path: each.path_with_namespace,
    isFork: Boolean(each.forked_from_project),
    isArchived: Boolean(each.archived),
    isEmpty: Boolean(each.empty_repo),
  }));

interface Provider {
  /** Where an organisation's are listed, and then where a person's are. */
  listsOf(url: URL, owner: string): string[];
  readonly entry: z.ZodType<Listed>;
}

const PROVIDERS: Readonly<Record<ProviderKind, Provider>> = {
  github: {
    listsOf({ host, origin }, owner) {
      const api = host === 'github.com' ? 'https://api.github.com' : `${origin}/api/v3`;
      return ['orgs', 'users'].map((kind) => `${api}/${kind}/${owner}/repos?sort=full_name&per_page=100`);
    },
    entry: AS_GITHUB,
  },
  gitlab: {
    listsOf: ({ origin }, owner) =>
      ['groups', 'users'].map(
        (kind) =>
          `${origin}/api/v4/${kind}/${owner}/projects?include_subgroups=true&with_shared=false&order_by=id&sort=asc&per_page=100`,
      ),
    entry: AS_GITLAB,
  },
  forgejo: {
    listsOf: ({ origin }, owner) => ['orgs', 'users'].map((kind) => `${origin}/api/v1/${kind}/${owner}/repos?limit=50`),
    entry: AS_GITHUB,
  },
};

export const KIND_BY_HOST: ReadonlyMap<string, ProviderKind> = new Map([
  ['github.com', 'github'],
  ['gitlab.com', 'gitlab'],
  ['codeberg.org', 'forgejo'],
]);

/** A host may give smaller pages than were asked for, so the end is the first page with nothing new. */
async function pagesOf(
  entry: Provider['entry'],
  get: (page: number) => Promise<unknown>,
): Promise<Listed[] | undefined> {
  const listed = new Map<string, Listed>();
  for (let page = 1; page <= MAX_PAGES && listed.size <= MAX_LISTED; page++) {
    const json = await get(page);
    if (json === undefined && page === 1) return undefined;
    const entries = z.array(entry).safeParse(json).data;
    if (!entries) throw new InputError('provider_failed', 'The host gave no list of repositories; check "provider".');
    if (entries.every(({ path }) => listed.has(path))) return [...listed.values()];
    for (const each of entries) listed.set(each.path, each);
  }
  throw new InputError(
    'provider_failed',
    `It has more than ${MAX_LISTED} repositories; add a subgroup, or single ones.`,
  );
}

export async function listedBy(
  { kind, location, credential }: Asked,
  policy: RemotePolicy,
  resolve: Resolver,
  signal: AbortSignal,
): Promise<Listed[]> {
  const [url, provider] = [allowedUrl(location, policy), PROVIDERS[kind]];
  const owner = url.pathname.slice(1);
  for (const list of provider.listsOf(url, owner.replaceAll('/', '%2F'))) {
    const destination = await destinationOf(new URL(list), policy, resolve);
    const listed = await pagesOf(provider.entry, (page) =>
      getJson(new URL(`${list}&page=${page}`), destination, credential?.token, signal),
    );
    if (listed) return listed.filter(({ path }) => path.toLowerCase().startsWith(`${owner.toLowerCase()}/`));
  }
  throw new InputError(
    'provider_failed',
    `${url.host} has no organisation ${owner}, or shows it only to another credential.`,
  );
}
