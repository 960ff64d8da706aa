/**
 * `sextant mcp --team`: one chat's server, on a team's store itself.
 *
 * Invariant: no request is answered before the key has been checked anew and the request audited.
 */
import { existsSync } from 'node:fs';
import { clientName, switchesOff } from '../../app/caller.js';
import { selectToolsets } from '../../app/tools/catalog.js';
import { Answering } from '../../app/team/answering.js';
import { Team } from '../../app/team/team.js';
import { servedToTeams } from '../../app/team/toolsets.js';
import type { Claims } from '../../team/access/admission.js';
import { TOKEN_PREFIXES } from '../../team/access/tokens.js';
import { teamSettingsOf } from '../../team/settings.js';
import { embeddedFileOf } from '../../team/store/team-store.js';
import { InputError } from '../../workspace/input-error.js';
import { isObject } from '../../workspace/strings/json.js';
import { closeInTime, untilDismissed, WAIT_MS } from './lifetime.js';
import { clientNamedIn, isRequest, isToolCall, refusalOf, type JsonObject } from './request.js';
import { serveConnection, serverSession, type Send, type Session } from './stdio-connection.js';
import type { StdioOptions } from './stdio.js';
import type { ServerSettings } from './tool-calls.js';

const NO_SESSION = 'This needs a registered runtime session, in SEXTANT_SESSION_ID and SEXTANT_PARENT_SESSION_ID.';

function claimsIn(env: NodeJS.ProcessEnv): Omit<Claims, 'client'> {
  const token = env.SEXTANT_API_TOKEN?.trim();
  // A sign-in would be given the dashboard's session, which is no chat's.
  if (!token?.startsWith(TOKEN_PREFIXES.key))
    throw new InputError('bad_setting', '`sextant mcp --team` needs a personal key in SEXTANT_API_TOKEN.');
  return {
    token,
    session: env.SEXTANT_SESSION_ID || undefined,
    parentSession: env.SEXTANT_PARENT_SESSION_ID || undefined,
  };
}

function openTeam(): Promise<Team> {
  const settings = teamSettingsOf();
  if (settings.databaseUrl !== undefined || existsSync(embeddedFileOf(settings))) return Team.open(settings);
  throw new InputError(
    'bad_setting',
    `There is no team's store at ${embeddedFileOf(settings)}; set SEXTANT_DATABASE_URL or SEXTANT_DATA_DIR as the server has it.`,
  );
}

function teamSession(
  team: Team,
  claims: Omit<Claims, 'client'>,
  served: Pick<ServerSettings, 'toolsets' | 'output'> & Required<Pick<ServerSettings, 'switchedOff'>>,
  send: Send,
): Session {
  const answering = new Answering(team, served.switchedOff);
  let client: string | undefined;
  const admission = (): ReturnType<Answering['admissionOf']> =>
    answering.admissionOf({ ...claims, client: clientName(client) });
  const repository: ServerSettings['repository'] = () =>
    Promise.resolve({
      call: async (tool, args, options) =>
        answering.call(await admission(), tool, args, options).catch((error: unknown) => {
          const isMissing = error instanceof InputError && error.code === 'session_missing';
          throw isMissing ? new InputError(error.code, NO_SESSION) : error;
        }),
    });
  const inner = serverSession({ ...served, repository, isOfTeam: true, waitMs: WAIT_MS }, () => {}, send);

  const pass = async (message: JsonObject): Promise<void> => {
    client = (isObject(message.params) ? clientNamedIn(message.params) : undefined) ?? client;
    // A call of a tool is admitted and audited by itself. As over HTTP, anything else needs no session.
    if (isRequest(message) && !isToolCall(message)) {
      const own = await admission();
      await team.audit.record(own, { kind: 'route', name: 'mcp', args: () => ({ method: message.method }) }, () =>
        own.admit({ need: 'membership' }).catch((error: unknown) => Promise.reject(team.failureFor(error))),
      );
    }
    inner.receive(message);
  };
  // In turn, so that nothing overtakes the handshake, and no cancellation its request.
  let passed = Promise.resolve();
  return {
    receive(message) {
      passed = passed
        .then(() => pass(message))
        .catch((error: unknown) => send(refusalOf(message.id, team.failureFor(error))));
    },
    close: () => inner.close(),
  };
}

/** Resolves once the client has gone and the audit log is written. */
export async function serveTeamOverStdio(options: Omit<StdioOptions, 'root' | 'repos' | 'typed'>): Promise<void> {
  const [claims, switchedOff] = [claimsIn(process.env), switchesOff(options)];
  const toolsets = servedToTeams(selectToolsets(options.toolsets, switchedOff));
  const team = await openTeam();
  const served = { toolsets, switchedOff, output: options.output };
  await Promise.race([serveConnection((send) => teamSession(team, claims, served, send)), untilDismissed()]);
  await closeInTime(team.close());
}
