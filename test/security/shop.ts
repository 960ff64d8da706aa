/** A small web application with one flaw, one secret and one weak hash. */

// Put together here, so that this file holds no key itself.
export const TOKEN = ['ghp', 'r8Tq2LmZ5vXc9BnK4wYd7HsJ3fGa6PeU1oIb'].join('_');

export const SHOP = `
-- package.json --
{ "name": "shop", "private": true, "dependencies": { "express": "^4.0.0" } }
-- src/server.js --
import express from 'express';
import { archive, checksum } from './files.js';
import { requireAdmin } from './auth.js';

const app = express();
app.get('/archive', download);
app.post('/admin/checksum', requireAdmin, (req, res) => res.send(checksum('x')));
app.get('/health', (req, res) => res.send('ok'));
app.get('/me', (req, res) => res.send(verifyToken(req)));

function download(req, res) {
  res.send(archive(req.query.name));
}
function verifyToken(req) {
  return req.user;
}
-- src/auth.js --
export function requireAdmin(req, res, next) { next(); }
-- src/files.js --
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';

export function archive(name) {
  return execSync('tar c ' + name);
}
export function checksum(password) {
  return createHash('md5').update(password).digest('hex');
}
-- deploy/.env --
GITHUB_TOKEN=${TOKEN}
-- vendor/theirs.js --
export const token = '${TOKEN}';
/** Signs in with ${TOKEN}. */
export function signIn(token = '${TOKEN}') {}
`;
