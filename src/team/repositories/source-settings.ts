/** Where the operator lets code come from. Invariant: no request can widen it. */
import { delimiter, isAbsolute } from 'node:path';
import { InputError } from '../../workspace/input-error.js';

export interface AllowedFolder {
  readonly path: string;
  /** The slug or id of the one organisation that may use it. */
  readonly organisation: string | undefined;
}

export interface SourceSettings {
  readonly folders: readonly AllowedFolder[];
  readonly protocols: readonly string[];
  /** In lower case, with a port unless it is the protocol's own. `*` is any host on that port. */
  readonly hosts: readonly string[];
  /** These are allowed too, and they alone may have a private address. */
  readonly privateHosts: readonly string[];
  /** The authorities that sign the certificates of private hosts. */
  readonly privateCaFile: string | undefined;
  readonly secretKey: string | undefined;
  readonly maxSyncMs: number;
  /** Of the history as git stores it, and of the files of one revision. */
  readonly maxBytes: number;
  readonly maxFiles: number;
}

export const USUAL_HOSTS = ['github.com', 'gitlab.com', 'codeberg.org'];
const HOST = /^(?:[a-z\d][a-z\d.-]*|\[[a-f\d:]+\])(?::\d{1,5})?$/;
const MIN_KEY_LENGTH = 32;

/** `none` gives an empty list, since an empty variable stands for one that is not set. */
function listIn(
  env: NodeJS.ProcessEnv,
  name: string,
  usual: string[],
  isValid: (item: string) => boolean,
  example: string,
): string[] {
  const written = env[name]?.trim().toLowerCase();
  if (!written) return usual;
  const items = written === 'none' ? [] : written.split(/[\s,]+/).filter((item) => item !== '');
  if (items.every(isValid)) return items;
  throw new InputError('bad_setting', `${name} must be a list such as ${example}, or none.`);
}

function foldersIn({ SEXTANT_TEAM_FOLDERS: written = '' }: NodeJS.ProcessEnv): AllowedFolder[] {
  return written
    .split(delimiter)
    .filter((entry) => entry.trim() !== '')
    .map((entry) => {
      const [, organisation, path = ''] = /^(?:([\w-]+)=)?(.*)$/s.exec(entry.trim()) ?? [];
      if (isAbsolute(path)) return { path, organisation };
      throw new InputError(
        'bad_setting',
        `SEXTANT_TEAM_FOLDERS must list absolute folders, as in /srv/code${delimiter}acme=/srv/acme.`,
      );
    });
}

export function sourceSettingsOf(
  env: NodeJS.ProcessEnv,
  number: (name: string, usual: number) => number,
): SourceSettings {
  const secretKey = env.SEXTANT_SECRET_KEY?.trim() || undefined;
  if (secretKey !== undefined && secretKey.length < MIN_KEY_LENGTH)
    throw new InputError(
      'bad_setting',
      `SEXTANT_SECRET_KEY must have ${MIN_KEY_LENGTH} characters or more; \`openssl rand -hex 32\` makes one.`,
    );
  return {
    folders: foldersIn(env),
    protocols: listIn(env, 'SEXTANT_TEAM_GIT_PROTOCOLS', ['https'], (item) => /^https?$/.test(item), 'https,http'),
    hosts: listIn(
      env,
      'SEXTANT_TEAM_GIT_HOSTS',
      USUAL_HOSTS,
      (item) => item === '*' || HOST.test(item),
      'github.com,git.example.com:8443',
    ),
    privateHosts: listIn(env, 'SEXTANT_TEAM_PRIVATE_GIT_HOSTS', [], (item) => HOST.test(item), 'git.internal:3000'),
    privateCaFile: env.SEXTANT_TEAM_PRIVATE_CA_FILE?.trim() || undefined,
    secretKey,
    maxSyncMs: number('SEXTANT_TEAM_SYNC_SECONDS', 1800) * 1000,
    maxBytes: number('SEXTANT_TEAM_REPO_MB', 2000) * 1_000_000,
    maxFiles: number('SEXTANT_TEAM_REPO_FILES', 500_000),
  };
}
