import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sensitiveOperationsIn } from '../../../src/analysis/security/flows/index.js';
import { parseArchive } from '../../support/txtar.js';
import { scan } from './scan.js';

const SHAPES = readFileSync(new URL('shapes.txtar', import.meta.url), 'utf8');

test.each(['', ' [crlf] [bom]'])('finds the marked flows and no others, in files saved as "%s"', async (tags) => {
  const marked = parseArchive(SHAPES).files.flatMap(({ path, text }) =>
    text.split('\n').flatMap(
      (line, at) =>
        / !([a-z-]+)$/
          .exec(line)
          ?.slice(1)
          .map((rule) => `${path}:${at + 1} ${rule}`) ?? [],
    ),
  );
  const { findings } = await scan(SHAPES.replace(/^(-- \S+) --$/gm, `$1${tags} --`));
  const traced = findings.filter(({ trace }) => trace.length > 0);
  expect(traced.map(({ path, line, rule }) => `${path}:${line} ${rule}`).sort()).toEqual(marked.sort());
});

test('traces across files, ranks a string of unknown origin low, and names a broken file', async () => {
  const { findings, incomplete, snapshot } = await scan(`-- views.py --
from shell import run
def view(request):
    run(request.GET["a"])
-- shell.py --
import os
def run(command):
    os.system(command)
def clean(folder):
    os.system("rm -r " + folder)
-- broken.py --
def f(:
    eval(x
`);
  expect(findings.map(({ line, severity }) => [line, severity])).toEqual([
    [3, 'critical'],
    [5, 'low'],
  ]);
  expect(findings[0].trace.map(({ path, line, text }) => `${path}:${line} ${text}`)).toEqual([
    'views.py:3 request.GET',
    'shell.py:2 command',
    'shell.py:3 os.system',
  ]);
  expect(incomplete).toEqual(['broken.py']);
  expect(await sensitiveOperationsIn(snapshot, 'shell.py')).toMatchObject([
    { kind: 'exec', line: 3, call: 'os.system' },
    { line: 5 },
  ]);
  expect(await sensitiveOperationsIn(snapshot, 'views.py')).toEqual([]);
});

test("a session's `verify` turns off the TLS check, and another function's argument of that name does not", async () => {
  const { findings } = await scan(`-- client.py --
import requests
session = requests.Session()
session.verify = False
unpack(archive, verify=False)
`);
  expect(findings).toMatchObject([{ line: 3, rule: 'tls-verification-disabled' }]);
});
