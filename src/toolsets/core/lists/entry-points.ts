/** `reached_from`: the routes, tools and commands that lead to a function. */
import { exposuresOf } from '../../../analysis/exposure/index.js';
import { arrivalsAt } from '../../../analysis/security/reach.js';
import type { CodeSymbol } from '../../../graph/model.js';
import { section, type Section } from '../../../toolkit/report.js';
import { exposureName } from '../../../toolkit/rows/security-rows.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { counted } from '../../../toolkit/wording.js';

/** Undefined when none is known to. */
export async function reachedFromSection(
  { project, snapshot, wait }: ToolContext,
  symbol: CodeSymbol,
): Promise<Section | undefined> {
  if (symbol.isTest) return undefined;
  const { exposures } = await wait((report) => exposuresOf(project, snapshot, report));
  const arrivals = arrivalsAt(snapshot, exposures, symbol, { path: symbol.file.path, line: symbol.line });
  if (arrivals.length === 0) return undefined;
  return section(
    'reached_from',
    `reached from: ${counted(arrivals.length, 'entry point')}`,
    arrivals,
    ({ exposure, depth }) => ({
      text: `  ${exposureName(exposure)}  ${exposure.path}:${exposure.line}, ${depth === 0 ? 'its handler' : `depth ${depth}`}`,
      data: {
        kind: exposure.kind,
        name: exposureName(exposure),
        file: exposure.path,
        line: exposure.line,
        depth,
        guarded: exposure.guards.length > 0,
      },
    }),
  );
}
