/** One view of the map. It is no tool, since it is for drawing and has no text form. */
import * as z from 'zod';
import { inputSchemaOf } from '../../../app/tools/tool-description.js';
import { flag, parseArguments, text } from '../../../toolkit/arguments.js';
import { quoted } from '../../../toolkit/wording.js';
import { InputError } from '../../../workspace/input-error.js';
import type { Backend, Route } from '../route.js';
import { argumentsOf, REPO } from './api.js';

const INPUT = z.object({
  path: text().optional().describe("A folder, a file or a symbol's id; default the root"),
  focus: text().optional().describe("A node's id, for only its neighbourhood. A symbol's needs no path"),
  tests: flag().optional().describe('Show tests'),
  hubs: flag().optional().describe('Give the edges to hubs too'),
});

export function mapRoute(backend: Backend): Route {
  return {
    method: 'GET',
    path: '/api/v1/repos/{repo}/map',
    operationId: 'api_map',
    access: { need: 'read' },
    summary: 'The parts of a folder, file or symbol, and the references between them',
    parameters: { ...inputSchemaOf('map', INPUT).properties, repo: REPO },
    async handle(context) {
      const { repo: _repo, ...given } = argumentsOf(context);
      const request = parseArguments('map', INPUT, given);
      const [{ atlasOf }, { viewOf }] = await Promise.all([
        import('../../../analysis/map/atlas.js'),
        import('../../../analysis/map/view.js'),
      ]);
      const view = await backend.answererOf(context).inspect(({ snapshot }) => viewOf(atlasOf(snapshot), request));
      if (view) return context.json(view);
      throw new InputError('unknown_path', `No indexed code is at ${quoted(request.path ?? '')}; start from the root.`);
    },
  };
}
