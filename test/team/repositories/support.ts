/** A git host of the tests' own, on loopback: `git http-backend` behind node:http, with a provider's listings. */
import { spawn } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { committed, git } from '../../hooks/support.js';
import { makeLink } from '../../support/platform.js';
import { unpack } from '../../support/txtar.js';
import { startTeam } from '../support.js';

export const SECRET_KEY = { SEXTANT_SECRET_KEY: 'k'.repeat(40) };
export const headOf = (root: string) => git(root, 'rev-parse', 'HEAD').toString().trim();

export function commit(root: string) {
  git(root, 'add', '-A');
  git(root, 'commit', '-qm', 'Change');
  return headOf(root);
}

function serveGit(folder: string, request, response) {
  const { pathname, search } = new URL(request.url, 'http://host');
  const env = {
    PATH: process.env.PATH,
    GIT_PROJECT_ROOT: folder,
    GIT_HTTP_EXPORT_ALL: '1',
    GIT_PROTOCOL: request.headers['git-protocol'] ?? '',
    PATH_INFO: pathname,
    QUERY_STRING: search.slice(1),
    REQUEST_METHOD: request.method,
    CONTENT_TYPE: request.headers['content-type'] ?? '',
    HTTP_CONTENT_ENCODING: request.headers['content-encoding'] ?? '',
  };
  const backend = spawn('git', ['http-backend'], { env, stdio: ['pipe', 'pipe', 'ignore'] });
  request.pipe(backend.stdin.on('error', () => {}));
  const chunks: Buffer[] = [];
  backend.stdout.on('data', (chunk) => chunks.push(chunk));
  backend.on('close', () => {
    const output = Buffer.concat(chunks);
    const end = output.indexOf('\r\n\r\n');
    const lines = output.subarray(0, end).toString().split('\r\n');
    const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
    response.writeHead(parseInt(Status, 10), headers).end(output.subarray(end + 4));
  });
}

/** `answer` may take a request over, by giving true. `create` makes the server, for one with TLS. */
export async function gitHost(create = createServer) {
  const folder = unpack('', { useGit: false });
  const tokens = new Map<string, string>();
  const requests: { url: string; authorization: string | undefined }[] = [];
  const hooks = { answer: (_request, _response): unknown => false };
  const server = create((request, response) => {
    const { url = '', headers } = request;
    requests.push({ url, authorization: headers.authorization });
    if (hooks.answer(request, response)) return;
    const token = [...tokens].find(([path]) => url.startsWith(`/${path}.git/`))?.[1];
    const given = Buffer.from(headers.authorization?.slice('Basic '.length) ?? '', 'base64').toString();
    if (token === undefined || given.endsWith(`:${token}`)) serveGit(folder, request, response);
    else response.writeHead(401, { 'WWW-Authenticate': 'Basic realm="git"' }).end();
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const { port } = server.address() as { port: number };
  const origin = `http://127.0.0.1:${port}`;
  return {
    port,
    origin,
    requests,
    hooks,
    allowed: {
      SEXTANT_TEAM_GIT_PROTOCOLS: 'http',
      SEXTANT_TEAM_GIT_HOSTS: 'none',
      SEXTANT_TEAM_PRIVATE_GIT_HOSTS: `127.0.0.1:${port}`,
    },
    /** With a token, it is private. */
    repository(path: string, archive: string, token?: string) {
      const [project, place] = [committed(archive), join(folder, `${path}.git`)];
      mkdirSync(dirname(place), { recursive: true });
      makeLink(join(project.root, '.git'), place);
      if (token !== undefined) tokens.set(path, token);
      const name = `127.0.0.1/${path}`;
      return { ...project, name, url: `${origin}/${path}.git`, api: apiOf(name) };
    },
  };
}

export const apiOf = (name: string) => `/api/v1/repos/${encodeURIComponent(name)}`;

/** A server, with a way to make an organisation whose owner acts through the routes. */
export async function teamWith(variables: Record<string, string>) {
  const server = await startTeam({ ...SECRET_KEY, SEXTANT_TEAM_GIT_HOSTS: 'none', ...variables });
  const rows = (table) => server.store.read((db) => db.selectFrom(table).selectAll().execute());
  async function tenant(slug: string) {
    const org = await server.organisation(slug);
    const owner = await server.user(slug, org, 'owner');
    const base = `/api/v1/accounts/orgs/${slug}`;
    /** The job that an answer names, once it has ended. */
    const run = async (asked) => {
      const { body, text } = await asked;
      if (!body.run_id) throw new Error(text);
      return server.ended({ id: body.run_id });
    };
    const add = (body: object) => owner.person.post(`${base}/repositories`, body);
    return { ...owner, org, base, run, add, sync: (api: string) => run(owner.person.post(`${api}/sync`)) };
  }
  return { ...server, rows, tenant };
}
