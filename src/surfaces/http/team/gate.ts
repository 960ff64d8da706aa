/**
 * Invariant: no route of a team server is reached but through the policy, and none that needs an account goes unaudited.
 * The one exception is a stranger who is past the limit of their address.
 */
import { getCookie } from 'hono/cookie';
import { clientName } from '../../../app/caller.js';
import type { Answering } from '../../../app/team/answering.js';
import type { Team } from '../../../app/team/team.js';
import type { Admission, Claims } from '../../../team/access/admission.js';
import type { Trail } from '../../../team/audit/audit-log.js';
import { InputError } from '../../../workspace/input-error.js';
import type { Site } from '../app.js';
import { repoInPath, type HttpContext, type Route } from '../route.js';
import { RateLimits } from './operations/rate-limits.js';

export const LOGIN_COOKIE = 'sextant_login';

function claimsOf(context: HttpContext): Claims {
  const { req } = context;
  const bearer = /^Bearer +(\S+)$/i.exec(req.header('Authorization') ?? '')?.[1];
  return {
    token: bearer ?? req.header('X-API-Key') ?? getCookie(context, LOGIN_COOKIE),
    organisation: req.param('org') ?? req.header('X-Sextant-Organisation'),
    session: req.header('X-Sextant-Session'),
    parentSession: req.header('X-Sextant-Parent-Session'),
    client: clientName(req.header('User-Agent')),
  };
}

function argumentsOf({ req, var: { body } }: HttpContext, { operationId }: Route): unknown {
  const given = typeof body === 'object' && !Array.isArray(body) ? body : { body };
  // The parameters of MCP are a client's own, and may be anything.
  const own = operationId === 'mcp' ? { method: given && 'method' in given ? given.method : undefined } : given;
  // What the request acts on comes first, so that no padding can push it out of the entry.
  const meant = { ...req.param(), ...own, ...req.param() };
  return { ...meant, ...req.query(), ...meant };
}

/** A tool decides for itself whether it writes. So does a webhook, once its signature has shown whose it is. */
function isWrite({ method, access, operationId }: Route): boolean {
  if (operationId === 'webhook') return false;
  return method !== 'GET' && access.need !== 'tool' && access.need !== 'read' && operationId !== 'mcp';
}

/** A refusal is left for the admission proper to repeat, which is audited. */
async function hasCredentials(team: Team, admission: Admission): Promise<boolean> {
  try {
    await admission.admit({ need: 'account' });
    return true;
  } catch (error) {
    if (error instanceof InputError && error.code === 'unauthorized') return false;
    throw team.failureFor(error);
  }
}

export function teamGate(team: Team, answering: Answering): NonNullable<Site['gate']> {
  const limits = new RateLimits(team.settings.operations);
  return async (route, context, proceed) => {
    // Health, metrics and the dashboard's files say nothing of anyone, and must not need the database.
    if (route.access.need === 'nothing' && route.method === 'GET')
      return proceed().catch((error: unknown) => Promise.reject(team.failureFor(error)));
    const admission = await answering.admissionOf(claimsOf(context));
    const isKnown = route.access.need !== 'nothing' && (await hasCredentials(team, admission));
    // Before the audit log, which anyone could otherwise fill.
    if (!isKnown) await limits.chargeStranger(context);
    context.set('isAudited', true);
    const beforeHandling = async (trail: Trail): Promise<void> => {
      const { body } = context.var;
      if (route.operationId === 'mcp' && Array.isArray(body) && body.length > 1)
        await limits.chargeCaller(context, admission, body.length - 1);
      if (isWrite(route)) await trail.beforeWriting();
    };
    const work = async (trail: Trail): Promise<Response> => {
      try {
        if (isKnown) await limits.chargeCaller(context, admission);
        await admission.admit(route.access, repoInPath(context));
        context.set('visit', { admission, trail });
        const response = await proceed(() => beforeHandling(trail));
        if (!isKnown && response.ok) await limits.refundStranger(context);
        return response;
      } catch (error) {
        throw team.failureFor(error);
      }
    };
    const kind = route.tool === undefined ? 'route' : 'tool';
    return team.audit.record(
      admission,
      { kind, name: route.tool ?? route.operationId, args: () => argumentsOf(context, route) },
      work,
    );
  };
}
