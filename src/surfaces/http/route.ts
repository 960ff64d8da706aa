/** What a route is. The app and the OpenAPI document both derive from these. */
import type { HttpBindings } from '@hono/node-server';
import type { Context, MiddlewareHandler } from 'hono';
import type { Toolset } from '../../app/tools/catalog.js';
import type { TeamCallOptions } from '../../app/team/answering.js';
import type { Answer, ArgumentSchema, InputSchema, WaitOptions } from '../../app/types.js';
import type { Admission } from '../../team/access/admission.js';
import type { Access } from '../../team/access/policy.js';
import type { Trail } from '../../team/audit/audit-log.js';
import type { ToolContext } from '../../toolkit/tool.js';
import type { ServiceSettings } from './settings.js';

/** A request that a team server has admitted. */
export interface Visit {
  readonly admission: Admission;
  readonly trail: Trail;
}

export interface HttpEnv {
  Bindings: HttpBindings;
  /** `body` is the parsed JSON, or undefined for an empty body. */
  Variables: {
    body: unknown;
    visit: Visit | undefined;
    address: string | undefined;
    bodyBytes: number | undefined;
    isAudited: boolean | undefined;
  };
}

export type HttpContext = Context<HttpEnv>;

/** It refuses by throwing an `InputError`. */
export type Guard = MiddlewareHandler<HttpEnv>;

/** Answers as whoever made one request. */
export interface Answerer {
  /** Whether its calls go into the local log. `call` then runs the `check` of its options itself. */
  readonly isLogged?: boolean;
  call(tool: string, args: unknown, options?: TeamCallOptions): Promise<Answer>;
  /** For a route that is no tool, about the repository in its path. `work` gives plain JSON. */
  inspect<Result>(work: (context: ToolContext) => Result | Promise<Result>, options?: WaitOptions): Promise<Result>;
}

/** What stands behind the routes that every kind of server has. */
export interface Backend {
  /** Whether it answers for synced commits, and runs the `check` of a call's options itself. */
  readonly isOfTeam?: boolean;
  readonly settings: Pick<ServiceSettings, 'toolsets' | 'switchedOff' | 'output' | 'waitMs'>;
  /** The part of these that it serves. */
  servedOf(toolsets: readonly Toolset[]): Toolset[];
  answererOf(context: HttpContext): Answerer;
}

const OWN_ROOT = '-';

/** Undefined for the server's own root, or a team's only repository. */
export function repoInPath({ req }: HttpContext): string | undefined {
  const repo = req.param('repo');
  return repo === OWN_ROOT ? undefined : repo;
}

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
  /** What a team server asks of its caller. Any other server asks for its API key, unless this needs `nothing`. */
  readonly access: Access;
  /** The tool that answers it, if there is just one. */
  readonly tool?: string;
  /** Whether its body is not JSON, and is left for it to read. */
  readonly readsOwnBody?: boolean;
  /** Whether the OpenAPI document leaves it out. */
  readonly isUnlisted?: boolean;
  /** Answers a body that cannot be parsed, for a protocol that has its own words for that. */
  readonly onInvalidJson?: (message: string) => Response;
  readonly handle: (context: HttpContext) => Response | Promise<Response>;
}
