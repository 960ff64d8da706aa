/** Makes a route of a team server from its arguments and a function that gives plain JSON. */
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import * as z from 'zod';
import { inputSchemaOf } from '../../../app/tools/tool-description.js';
import type { Admission } from '../../../team/access/admission.js';
import { parseArguments, text } from '../../../toolkit/arguments.js';
import { quoted } from '../../../toolkit/wording.js';
import { InputError } from '../../../workspace/input-error.js';
import { isObject } from '../../../workspace/strings/json.js';
import type { HttpContext, Route } from '../route.js';
import { argumentsOf } from '../routes/api.js';
import { visitOf } from './backend.js';

interface TeamRoute<Shape extends z.ZodRawShape> extends Pick<
  Route,
  'method' | 'path' | 'operationId' | 'summary' | 'description' | 'access' | 'readsOwnBody'
> {
  /** From the path, and from the query or the body. `{org}` and `{repo}` are not among them: the admission has them. */
  readonly input: Shape;
  readonly status?: ContentfulStatusCode;
  answer(args: z.output<z.ZodObject<Shape>>, admission: Admission, context: HttpContext): Promise<object>;
}

const ADMITTED = new Set(['org', 'repo']);

function givenIn(context: HttpContext): Record<string, unknown> {
  const body = context.var.body ?? {};
  if (!isObject(body)) throw new InputError('invalid_argument', 'The body must be one JSON object.');
  const inPath = context.req.param();
  const twice = Object.keys(body).find((name) => Object.hasOwn(inPath, name));
  if (twice !== undefined)
    throw new InputError('invalid_argument', `"${twice}" is in the path; leave it out of the body.`);
  // A secret does not belong in a URL, which proxies log. If it were only ignored, the audit log would still show it.
  const [inQuery] = context.var.body === undefined ? [] : Object.keys(context.req.query());
  if (inQuery !== undefined)
    throw new InputError('invalid_argument', `${quoted(inQuery)} is in the query; give it in the body.`);
  const outside = argumentsOf(context);
  return {
    ...body,
    ...Object.fromEntries(Object.entries(outside).filter(([name]) => !(ADMITTED.has(name) && name in inPath))),
  };
}

export function teamRoute<Shape extends z.ZodRawShape>(definition: TeamRoute<Shape>): Route {
  const {
    method,
    path,
    operationId,
    summary,
    description = '',
    access,
    readsOwnBody = false,
    status = 200,
  } = definition;
  const input = z.object(definition.input);
  const named = Array.from(path.matchAll(/\{(\w+)\}/g), ([, name = '']) => name);
  const whole = inputSchemaOf(
    operationId,
    z.object({ ...Object.fromEntries(named.map((name) => [name, text()])), ...definition.input }),
  );
  const hasBody = (method === 'POST' || method === 'PUT') && !readsOwnBody;
  const part = (isOfBody: boolean): typeof whole => {
    const isWanted = (name: string): boolean => (hasBody && !named.includes(name)) === isOfBody;
    const properties = Object.fromEntries(Object.entries(whole.properties).filter(([name]) => isWanted(name)));
    return { type: 'object', properties, required: (whole.required ?? []).filter(isWanted) };
  };
  return {
    method,
    path,
    operationId,
    summary,
    ...(description !== '' && { description }),
    access,
    readsOwnBody,
    parameters: part(false).properties,
    required: part(false).required ?? [],
    ...(hasBody && { body: part(true) }),
    async handle(context) {
      const { admission, trail } = visitOf(context);
      const answer = await definition.answer(parseArguments(operationId, input, givenIn(context)), admission, context);
      const json = JSON.stringify(answer);
      trail.bytes = Buffer.byteLength(json);
      return context.body(json, status, { 'Content-Type': 'application/json' });
    },
  };
}
