/** The OpenAPI 3.1 document of a table of routes. */
import { VERSION } from '../../../app/version.js';
import type { Route } from '../route.js';

const FAILURE = {
  type: 'object',
  required: ['error'],
  properties: {
    error: {
      type: 'object',
      required: ['code', 'message'],
      properties: { code: { type: 'string' }, message: { type: 'string' } },
    },
  },
};

function jsonOf(schema: object): object {
  return { 'application/json': { schema } };
}

function operationOf(route: Route): object {
  const { path, operationId, summary, description, parameters = {}, required = [], body, access } = route;
  return {
    operationId,
    summary,
    description,
    parameters: Object.entries(parameters).map(([name, { description: meaning, ...schema }]) => {
      const isInPath = path.includes(`{${name}}`);
      const place = isInPath ? 'path' : 'query';
      return { name, in: place, required: isInPath || required.includes(name), description: meaning, schema };
    }),
    requestBody: body && { required: true, content: jsonOf(body) },
    responses: {
      200: { description: 'The answer', content: jsonOf({ type: 'object' }) },
      default: { $ref: '#/components/responses/Failure' },
    },
    security: access.need === 'nothing' ? [] : undefined,
  };
}

function documentOf(routes: readonly Route[], needsKey: boolean): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes.filter(({ isUnlisted }) => !isUnlisted))
    (paths[route.path] ??= {})[route.method.toLowerCase()] = operationOf(route);
  return {
    openapi: '3.1.0',
    info: { title: 'Sextant', version: VERSION, description: 'A code graph for AI coding agents.' },
    servers: [{ url: '/' }],
    security: needsKey ? [{ bearer: [] }, { header: [] }] : [],
    paths,
    components: {
      responses: { Failure: { description: 'A refusal or a failure', content: jsonOf(FAILURE) } },
      securitySchemes: {
        bearer: { type: 'http', scheme: 'bearer' },
        header: { type: 'apiKey', in: 'header', name: 'X-API-Key' },
      },
    },
  };
}

/** The routes, and one more that describes them all. */
export function withOpenApi(routes: readonly Route[], needsKey: boolean): Route[] {
  const all: Route[] = [
    ...routes,
    {
      method: 'GET',
      path: '/openapi.json',
      operationId: 'openapi',
      summary: 'This document',
      access: { need: 'account' },
      handle: (context) => context.json(documentOf(all, needsKey)),
    },
  ];
  return all;
}
