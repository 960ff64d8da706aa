/** What a route is. The app and the OpenAPI document both derive from these. */
import type { HttpBindings } from '@hono/node-server';
import type { Context, MiddlewareHandler } from 'hono';
import type { ArgumentSchema, InputSchema } from '../../app/types.js';

export interface HttpEnv {
  Bindings: HttpBindings;
  /** `body` is the parsed JSON, or undefined for an empty body. */
  Variables: { body: unknown };
}

export type HttpContext = Context<HttpEnv>;

/** It refuses by throwing an `InputError`. */
export type Guard = MiddlewareHandler<HttpEnv>;

export interface Route {
  readonly method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** With parameters in braces, as OpenAPI writes them. */
  readonly path: string;
  readonly operationId: string;
  readonly summary: string;
  readonly description?: string;
  /** Those that the path does not name are in the query. */
  readonly parameters?: Readonly<Record<string, ArgumentSchema>>;
  readonly required?: readonly string[];
  readonly body?: InputSchema;
  /** Whether it is served without the API key. */
  readonly isKeyless?: boolean;
  /** Whether the OpenAPI document leaves it out. */
  readonly isUnlisted?: boolean;
  /** Answers a body that cannot be parsed, for a protocol that has its own words for that. */
  readonly onInvalidJson?: (message: string) => Response;
  readonly handle: (context: HttpContext) => Response | Promise<Response>;
}
