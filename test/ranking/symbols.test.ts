import { expect, test } from 'vitest';
import { requestsIn } from '../../src/analysis/ranking/mentions.js';
import { idsOf, openProject } from '../support/ask.js';

const steps = (count: number) => Array.from({ length: count }, (_, n) => `  state.step${n} = ${n};\n`).join('');

const WEB = `
-- server.ts --
import express from 'express';
import { dismiss, portrait, self } from './people';
const app = express();
app.get('/members/:id', portrait);
app.delete('/members/:id', dismiss);
app.get('/members/me', self);
export function monitor() {
  app.get('/status/live', (_, response) => response.end());
}
monitor();
-- people.ts --
export function portrait(request, response) { response.json({}); }
export function dismiss(request, response) { response.end(); }
export function self(request, response) { response.json({}); }
-- decoy.ts --
/** Members get an error when the status of live members is me. */
export function memberStatusError() {}
`;

test('a request in the task leads to the handler of its route', async () => {
  const { data } = await openProject(WEB);
  const firstFor = async (task: string) => {
    const [{ id, why }] = (await data('minimal_context', { task })).items;
    return `${id}: ${why[0]}`;
  };
  expect(await firstFor('/members/17 gives an error')).toBe('people.ts#portrait: serves the route');
  expect(await firstFor('DELETE /members/17 gives an error')).toBe('people.ts#dismiss: serves the route');
  expect(await firstFor('Error at http://localhost:3000/members/me?x=1')).toBe('people.ts#self: serves the route');
  expect(await firstFor('An error from `/status/live`.')).toBe('server.ts#monitor: serves the route, line 8');
  expect(await firstFor('/members/17/status gives an error')).toMatch(/^decoy\.ts#memberStatusError: words/);
});

const SPELLINGS = String.raw`
-- urls.py --
from django.urls import path, re_path
import views
urlpatterns = [
    re_path(r'^people/(?P<name>[^/]+)/edit/$', views.by_class),
    re_path(r'^robots\.txt$', views.escaped),
    re_path(r'^plain/?$', views.any_slash),
    path('media/<path:rest>', views.by_path),
    path('shop/parcels/', views.unmounted),
]
-- views.py --
def by_class(request, name): ...
def escaped(request): ...
def any_slash(request): ...
def by_path(request, rest): ...
def unmounted(request): ...
-- server.js --
const app = require('express')();
function starred() {}
function optional() {}
app.get('/assets/*rest', starred);
app.get('/Posts/:id?', optional);
`;

test('a route is known in each way that frameworks spell it', async () => {
  const { data } = await openProject(SPELLINGS);
  const expected = {
    '/people/ann/edit/': ['by_class'],
    '/robots.txt': ['escaped'],
    '/plain': ['any_slash'],
    '/media/a/b.png': ['by_path'],
    '/v1/shop/parcels/': ['unmounted'],
    '/assets/a/b': ['starred'],
    '/posts': ['optional'],
    '/posts/7': ['optional'],
    '/posts/7/8': [],
    '/media': [],
    '/depot/parcels/': [],
  };
  for (const [path, names] of Object.entries(expected)) {
    const { items } = await data('minimal_context', { task: 'It fails: GET ' + path });
    const served = items.filter(({ why }) => why[0] === 'serves the route').map(({ name }) => name);
    expect({ path, served }).toEqual({ path, served: names });
  }
});

test('files, links to other sites and prose are no requests', () => {
  const lines = [
    'see https://example.com/members/17 and/or /tmp/out',
    'at /srv/app/main.py:12',
    'src/members/17, 1 /2',
  ];
  expect(requestsIn(lines)).toEqual([]);
  expect(requestsIn(['curl -X POST https://example.com/members/17.json'])).toEqual([
    { method: 'POST', path: '/members/17.json' },
  ]);
});

const JOBS = `
-- jobs.ts --
export function runAll(state) {
${steps(100)}  if (state.lease < state.now) state.expired = true;
${steps(100)}}
export function leaseExpired(state) {
  return state.until < state.now;
}
export function unrelated(state) {
  return state.other;
}
-- other.ts --
export function other(state) {
  return state;
}
`;

test('a long symbol says where its words are, and a short one does not', async () => {
  const { data, text } = await openProject(JOBS);
  const task = 'an expired lease is kept';
  const { items } = await data('minimal_context', { task });
  const focusOf = (name: string) => items.find((item: { name: string }) => item.name === name).focus;
  expect(focusOf('runAll')).toEqual([87, 116]);
  expect(focusOf('leaseExpired')).toBeUndefined();
  expect(await text('minimal_context', { task })).toMatch(/^ {2}1-203 function runAll.*most at 87-116\)$/m);
});

const INVOICES = `
-- invoices.ts --
export function roundTotal(total) {
  return Math.round(total);
}
export function issue(state) {
  // Round the total, and keep the rounded total.
  state.total = Math.round(state.total);
${steps(40)}}
`;

test('a question gets the name that fits, and a change the code that does the work', async () => {
  const { data } = await openProject(INVOICES);
  const idsFor = async (task: string) => idsOf((await data('minimal_context', { task })).items);
  expect(await idsFor('where is the total rounded?')).toEqual(['invoices.ts#roundTotal', 'invoices.ts#issue']);
  expect(await idsFor('keep the rounded total')).toEqual(['invoices.ts#issue', 'invoices.ts#roundTotal']);
});

test('files after the fifth take a line each in the text, and are whole in the data', async () => {
  const files = Array.from({ length: 7 }, (_, n) => `-- f${n}.ts --\nexport function parcel${n}(weight: number) {}`);
  const { data, text } = await openProject(files.join('\n'));
  const lines = (await text('minimal_context', { task: 'weight' })).split('\n');
  expect(lines.slice(8, 12)).toEqual([
    'f4.ts',
    '  1 function parcel4(weight: number)  (words: weight)',
    'f5.ts:1 parcel5 (words: weight)',
    'f6.ts:1 parcel6 (words: weight)',
  ]);
  expect((await data('minimal_context', { task: 'weight' })).items[6].signature).toContain('weight: number');
});
