import { expect, test } from 'vitest';
import { listed } from './listing.js';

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
