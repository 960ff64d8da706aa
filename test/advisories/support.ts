import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { crc32, deflateRawSync } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { temporaryFolder } from '../support/txtar.js';

/** A record that affects every version below 9.0.0. */
export function advisory(id: string, ecosystem: string, name: string, fields: object = {}, entry: object = {}) {
  const ranges = [{ type: 'ECOSYSTEM', events: [{ introduced: '0' }, { fixed: '9.0.0' }] }];
  const affected = [{ package: { ecosystem, name }, ranges, ...entry }];
  return { id, modified: new Date().toISOString(), summary: `About ${name}`, affected, ...fields };
}

type Advisory = ReturnType<typeof advisory>;

export function dumpOf(records: Advisory[]) {
  const folder = temporaryFolder();
  for (const record of records) writeFileSync(join(folder, `${record.id}.json`), JSON.stringify(record));
  return folder;
}

export function zipOf(files: Record<string, string | Buffer>) {
  const [bodies, index] = [[] as Buffer[], [] as Buffer[]];
  const shorts = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
  const longs = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  for (const [path, content] of Object.entries(files)) {
    const [name, plain] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(plain);
    const header = [shorts(20, 0, 8, 0, 0), longs(crc32(plain), packed.length, plain.length), shorts(name.length, 0)];
    index.push(longs(0x02014b50), shorts(20), ...header, shorts(0, 0, 0), longs(0, Buffer.concat(bodies).length), name);
    bodies.push(longs(0x04034b50), ...header, name, packed);
  }
  const [body, directory, count] = [Buffer.concat(bodies), Buffer.concat(index), Object.keys(files).length];
  const end = [longs(0x06054b50), shorts(0, 0, count, count), longs(directory.length, body.length), shorts(0)];
  const file = join(temporaryFolder(), 'all.zip');
  writeFileSync(file, Buffer.concat([body, directory, ...end]));
  return file;
}

interface Query {
  package: { ecosystem: string; name: string };
  version: string;
  page_token?: string;
}

/** OSV's API on a local port, with one hit a page. `fault` gives a status or a body to answer a request with. */
export async function serveOsv(records: Advisory[]) {
  const osv = {
    url: '',
    firstPauseMs: 1,
    paths: [] as string[],
    batches: [] as Query[][],
    fault: (_path: string): number | string | undefined => undefined,
  };
  const resultOf = (query: Query) => {
    const hits = records.filter(({ affected }) => affected[0].package.name === query.package.name);
    const at = Number(query.page_token ?? 0);
    if (hits.length === 0) return {};
    const { id, modified } = hits[at];
    return { vulns: [{ id, modified }], next_page_token: at + 1 < hits.length ? String(at + 1) : undefined };
  };
  const server = createServer((request, response) => {
    const path = request.url!;
    osv.paths.push(path);
    const fault = osv.fault(path);
    if (typeof fault === 'number') response.writeHead(fault, { location: '/elsewhere' }).end();
    else if (fault !== undefined) response.end(fault);
    else if (request.method === 'GET')
      response.end(JSON.stringify(records.find(({ id }) => path === `/v1/vulns/${id}`)));
    else
      void json(request).then((body) => {
        const { queries } = body as { queries: Query[] };
        osv.batches.push(queries);
        return response.end(JSON.stringify({ results: queries.map(resultOf) }));
      });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  osv.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return osv;
}
