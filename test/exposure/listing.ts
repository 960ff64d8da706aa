import { exposuresOf } from '../../src/analysis/exposure/index.js';
import { openProject } from '../support/ask.js';

/** One line an entry point, `METHOD name -> handlers [guards]`, and then one for each gap. */
export async function linesOf({ project, snapshot }: Awaited<ReturnType<typeof openProject>>) {
  const { exposures, incomplete } = await exposuresOf(project, snapshot());
  const lines = exposures.map(({ kind, method, name, handlers, inline, guards }) => {
    const runs = inline ? 'inline' : handlers.map(({ qualifiedName }) => qualifiedName).join(', ');
    return `${method ?? kind} ${name} -> ${runs}${guards.length > 0 ? ` [${guards.join(', ')}]` : ''}`;
  });
  return [...lines.sort(), ...incomplete];
}

export async function listed(archive: string) {
  return linesOf(await openProject(archive));
}
