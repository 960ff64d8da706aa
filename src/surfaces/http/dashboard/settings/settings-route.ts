/** Invariant: no setting is read or changed without the key, which other users of the machine do not have. */
import * as z from 'zod';
import { inputSchemaOf } from '../../../../app/tools/tool-description.js';
import { parseArguments } from '../../../../toolkit/arguments.js';
import { InputError } from '../../../../workspace/input-error.js';
import { isSameSecret } from '../../guards/api-key.js';
import type { Route } from '../../route.js';
import { argumentsOf } from '../../routes/api.js';
import { SETTINGS_PATH } from './answers.js';

interface Definition<Shape extends z.ZodRawShape> extends Pick<Route, 'method' | 'path' | 'operationId' | 'summary'> {
  /** In the body of a POST or PUT, and otherwise in the query. */
  readonly input: Shape;
  answer(args: z.output<z.ZodObject<Shape>>): object | Promise<object>;
}

/** A route that waits for its key. */
export type SettingsRoute = (key: string) => Route;

export function settingsRoute<Shape extends z.ZodRawShape>(definition: Definition<Shape>): SettingsRoute {
  const { method, path, operationId, summary } = definition;
  const input = z.object(definition.input);
  const [schema, hasBody] = [inputSchemaOf(operationId, input), method === 'POST' || method === 'PUT'];
  return (key) => ({
    method,
    path: SETTINGS_PATH + path,
    operationId,
    summary,
    description: 'It needs the key in the link that `sextant ui` printed, as X-API-Key.',
    access: { need: 'account' },
    ...(hasBody ? { body: schema } : { parameters: schema.properties, required: schema.required ?? [] }),
    async handle(context) {
      if (!isSameSecret(context.req.header('X-API-Key'), key))
        throw new InputError('unauthorized', 'Settings need their key; open the link that `sextant ui` printed.');
      const args = parseArguments(operationId, input, hasBody ? context.var.body : argumentsOf(context));
      return context.json(await definition.answer(args));
    },
  });
}
