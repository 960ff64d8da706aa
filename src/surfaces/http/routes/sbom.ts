/** The bill of materials. It is no tool, since it is a whole document that no budget may cut. */
import { basename, isAbsolute } from 'node:path';
import * as z from 'zod';
import { inputSchemaOf } from '../../../app/tools/tool-description.js';
import { VERSION } from '../../../app/version.js';
import { parseArguments, text } from '../../../toolkit/arguments.js';
import type { Backend, Route } from '../route.js';
import { argumentsOf, REPO } from './api.js';

const INPUT = z.object({ name: text().optional().describe('What to call the repository; default its name') });

export function sbomRoute(backend: Backend): Route {
  return {
    method: 'GET',
    path: '/api/v1/repos/{repo}/sbom',
    operationId: 'api_sbom',
    access: { need: 'read' },
    summary: 'The locked dependencies as CycloneDX 1.5',
    parameters: { ...inputSchemaOf('sbom', INPUT).properties, repo: REPO },
    async handle(context) {
      const { repo: _repo, ...given } = argumentsOf(context);
      const { name } = parseArguments('sbom', INPUT, given);
      const [{ licenceVerdictsOf }, { sbomOf }, { ownNameOf }] = await Promise.all([
        import('../../../analysis/dependencies/licences/index.js'),
        import('../../../analysis/dependencies/sbom.js'),
        import('../../../toolsets/identity/endpoints.js'),
      ]);
      const sbom = await backend.answererOf(context).inspect(async (each) => {
        // A folder that is not registered goes by its path, which must stay out of the document.
        const own = name ?? (await ownNameOf(each));
        return sbomOf(await licenceVerdictsOf(each.project), name ?? (isAbsolute(own) ? basename(own) : own), VERSION);
      });
      return context.json(sbom);
    },
  };
}
