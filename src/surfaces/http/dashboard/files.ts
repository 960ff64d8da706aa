/** Serves the built dashboard. Invariant: only files that the build made are served, and none says anything of anyone. */
import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { getMimeType } from 'hono/utils/mime';
import { assetPath } from '../../../languages/common/asset-path.js';
import { InputError } from '../../../workspace/input-error.js';
import type { HttpContext, Route } from '../route.js';

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // No string can become markup, whatever a page does with it.
  "require-trusted-types-for 'script'",
].join('; ');

const PAGE_HEADERS = {
  'Content-Security-Policy': POLICY,
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
};
// An asset's name holds a hash of its content.
const ASSET_HEADERS = { 'Cache-Control': 'public, max-age=31536000, immutable', Vary: 'Accept-Encoding' };

const compressed = new Map<string, Buffer>();

async function asset(context: HttpContext): Promise<Response> {
  const name = context.req.param('file') ?? '';
  if (!readdirSync(assetPath('dashboard/assets')).includes(name))
    throw new InputError('unknown_route', 'The dashboard has no such file; reload the page.');
  const headers = { ...ASSET_HEADERS, 'Content-Type': getMimeType(name) ?? 'application/octet-stream' };
  const read = (): Promise<Buffer> => readFile(assetPath(`dashboard/assets/${name}`));
  if (!/\bgzip\b/.test(context.req.header('Accept-Encoding') ?? ''))
    return context.body(new Uint8Array(await read()), 200, headers);
  const bytes = compressed.get(name) ?? (await promisify(gzip)(await read()));
  compressed.set(name, bytes);
  return context.body(new Uint8Array(bytes), 200, { ...headers, 'Content-Encoding': 'gzip' });
}

async function page(context: HttpContext): Promise<Response> {
  return context.html(await readFile(assetPath('dashboard/index.html'), 'utf8'), 200, PAGE_HEADERS);
}

export function dashboardFileRoutes(): Route[] {
  const route = (path: string, operationId: string, handle: Route['handle']): Route => ({
    method: 'GET',
    path,
    operationId,
    summary: 'The dashboard',
    access: { need: 'nothing' },
    isUnlisted: true,
    handle,
  });
  return [
    route('/', 'dashboard', page),
    route('/ui/{page}', 'dashboard_page', page),
    route('/assets/{file}', 'dashboard_asset', asset),
  ];
}
