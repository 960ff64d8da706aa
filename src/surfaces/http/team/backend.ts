/** Puts a team's answering behind the routes that every server has. */
import { switchedOnIn, type Toolset } from '../../../app/tools/catalog.js';
import type { Answering } from '../../../app/team/answering.js';
import { servedToTeams } from '../../../app/team/toolsets.js';
import { inTime } from '../errors.js';
import type { Answerer, Backend, HttpContext, Visit } from '../route.js';
import type { ServiceSettings } from '../settings.js';

export function visitOf({ var: { visit } }: HttpContext): Visit {
  if (!visit) throw new Error('The request has not passed the gate.');
  return visit;
}

export class TeamBackend implements Backend {
  readonly isOfTeam = true;

  constructor(
    readonly settings: ServiceSettings,
    private readonly answering: Answering,
  ) {}

  servedOf(toolsets: readonly Toolset[]): Toolset[] {
    return servedToTeams(switchedOnIn(toolsets, this.settings.switchedOff));
  }

  answererOf(context: HttpContext): Answerer {
    const [{ admission, trail }, { callMs }] = [visitOf(context), this.settings];
    return {
      call: (tool, args, options) => {
        if (options?.surface === 'http') trail.isRecordedApart = true;
        return inTime(tool, callMs, this.answering.call(admission, tool, args, options));
      },
      inspect: (work, options = {}) => inTime('The request', callMs, this.answering.inspect(admission, work, options)),
    };
  }
}
