/** Makes a GET route from the arguments in its path and query, and a function that gives plain JSON. */
import * as z from 'zod';
import { inputSchemaOf } from '../../../app/tools/tool-description.js';
import { parseArguments } from '../../../toolkit/arguments.js';
import type { HttpContext, Route } from '../route.js';
import { argumentsOf, REPO } from './api.js';

/** A `{repo}` in the path is not among the arguments. */
export function queryRoute<Shape extends z.ZodRawShape>(
  named: Pick<Route, 'path' | 'operationId' | 'summary' | 'access'>,
  shape: Shape,
  answer: (args: z.output<z.ZodObject<Shape>>, context: HttpContext) => Promise<object>,
): Route {
  const input = z.object(shape);
  const { properties, required = [] } = inputSchemaOf(named.operationId, input);
  const hasRepo = named.path.includes('{repo}');
  return {
    ...named,
    method: 'GET',
    parameters: { ...(hasRepo && { repo: REPO }), ...properties },
    required,
    async handle(context) {
      const given = argumentsOf(context);
      if (hasRepo) delete given.repo;
      const json = JSON.stringify(await answer(parseArguments(named.operationId, input, given), context));
      if (context.var.visit) context.var.visit.trail.bytes = Buffer.byteLength(json);
      return context.body(json, 200, { 'Content-Type': 'application/json' });
    },
  };
}
