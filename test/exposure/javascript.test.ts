import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openProject } from '../support/ask.js';
import { linesOf, listed } from './listing.js';

test('Express: mounts across files, with the middleware that came before', async () => {
  expect(
    await listed(`
-- app.js --
const express = require('express');
const axios = require('axios');
const { requireAuth } = require('./auth');
const app = express();
const cache = new Map();
app.use(express.json());
app.get('/health', (req, res) => res.send(cache.get('/decoy', 1) + app.get('env')));
axios.get('/client', () => {});
app.use('/open', require('./users'));
app.use('/api', requireAuth);
app.use('/api/users', require('./users'));
require('./more')(app);
app.get('/v' + version(), requireAuth, show);
function show() {}
-- auth.js --
exports.requireAuth = (req, res, next) => next();
-- users.js --
const { Router } = require('express');
const users = require('./controller');
const router = Router();
router.route('/:id').get(users.read).delete(isAdmin, wrap(users.remove));
module.exports = router;
-- controller.js --
function read() {}
function remove() {}
module.exports = { read, remove };
-- more.js --
module.exports = function (server) {
  for (const name of ['a', 'b']) server.post(\`/\${name}\`, () => {});
};
-- app.test.js --
require('express')().get('/in-a-test', () => {});
`),
  ).toEqual([
    'DELETE /api/users/:id -> remove [requireAuth, isAdmin]',
    'DELETE /open/:id -> remove [isAdmin]',
    'GET /api/users/:id -> read [requireAuth]',
    'GET /health -> inline',
    'GET /open/:id -> read',
    'GET /v{?} -> show [requireAuth]',
    'POST /a -> inline',
    'POST /b -> inline',
  ]);
});

test('Fastify, Hono and NestJS', async () => {
  expect(
    await listed(`
-- fastify.ts --
import Fastify from 'fastify';
import items from './items';
const app = Fastify();
app.register(items, { prefix: '/items' });
app.route({ method: ['GET', 'POST'], url: '/both', preHandler: [verifyToken], handler: both });
app.register(plugins.pick());
new Map().get('/decoy', both);
function both() {}
-- items.ts --
export default async function (server) {
  server.get('/:id', { schema: {} }, async () => 1);
  server.addHook('onRequest', server.authenticate);
}
-- hono.ts --
import { Hono } from 'hono';
import { bearerAuth } from 'hono/bearer-auth';
const books = new Hono().get('/', (c) => c.get('/decoy')).post((c) => c);
const app = new Hono().basePath('/h');
app.use('/books/*', bearerAuth({ token }));
app.route('/books', books);
app.on('PURGE', '/cache', (c) => c);
-- nest/main.ts --
import { NestFactory } from '@nestjs/core';
async function start() {
  const app = await NestFactory.create(AppModule);
  app.setGlobalPrefix('n');
}
-- nest/cats.ts --
import { Controller, Get, Post, UseGuards } from '@nestjs/common';
import { ApiBearerAuth } from '@nestjs/swagger';
@Controller('cats')
@ApiBearerAuth()
export class Cats {
  @Get(':id') one() {}
  @Post() @UseGuards(Owner) add() {}
}
export class NoController { @Get('decoy') none() {} }
`),
  ).toEqual([
    'GET /both -> both [verifyToken]',
    'GET /h/books -> inline [bearerAuth({ token })]',
    'GET /items/:id -> inline [server.authenticate]',
    'GET /n/cats/:id -> Cats.one',
    'POST /both -> both [verifyToken]',
    'POST /h/books -> inline [bearerAuth({ token })]',
    'POST /n/cats -> Cats.add [Owner]',
    'PURGE /h/cache -> inline',
    'fastify.ts:6: the routes of a Fastify plugin that is loaded at run time may be missing',
  ]);
});

test('commander and the MCP SDK', async () => {
  expect(
    await listed(`
-- cli.ts --
import { program, Command } from 'commander';
program.name('git').command('remote').command('add <name>').option('-f').action(add);
program.addCommand(new Command('status').action(() => {}));
redis.command('decoy').action(add);
function add() {}
-- server.ts --
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
const NAME = 'search';
export class Tools {
  private server = new McpServer({ name: 's' });
  register() {
    this.server.registerTool(NAME, {}, this.search.bind(this));
    this.server.tool('ping', async () => 1);
    box.tool('decoy', () => 1);
  }
  search() {}
}
`),
  ).toEqual([
    'cli git remote add -> add',
    'cli git status -> inline',
    'mcp ping -> inline',
    'mcp search -> Tools.search',
  ]);
});

test('an edit to a constant in another file moves the route', async () => {
  const project = await openProject(`
-- app.ts --
import express from 'express';
import { BASE } from './paths';
express().get(BASE + '/x', () => {});
-- paths.ts --
export const BASE = '/old';
`);
  expect(await linesOf(project)).toEqual(['GET /old/x -> inline']);
  writeFileSync(join(project.root, 'paths.ts'), "\uFEFFexport const BASE = '/new';\r\n");
  await project.refresh();
  expect(await linesOf(project)).toEqual(['GET /new/x -> inline']);
});
