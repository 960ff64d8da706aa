import { text, textOf } from '../../evaluation/values.js';
import { each, type Ecosystem, type Meaning } from '../../framework.js';
import { joinSegments } from '../../routers.js';
import { commander } from './commander.js';
import { express } from './express.js';
import { fastify } from './fastify.js';
import { hono } from './hono.js';
import { mcp } from './mcp.js';
import { nest } from './nest.js';

export const javascript: Ecosystem = {
  family: 'typescript',
  frameworks: [express, fastify, hono, nest, commander, mcp],
  loadReader: async () => (await import('../../syntax/javascript.js')).readJavaScript,
  initializer: 'constructor',
  hasBlockScope: true,
  externalName: (specifier) => specifier.replace(/^node:/, '').replace(/^@modelcontextprotocol\/.*/, 'mcp'),
  builtins: {
    'Object.freeze': ({ args }) => args[0]?.value,
    ...each<Meaning>(['path.join', 'path.posix.join'], ({ args }) =>
      text(args.map((part) => textOf(part)).reduce(joinSegments, '')),
    ),
  },
};
