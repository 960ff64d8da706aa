/** The calls of a removed overload. Its name is still there, so they now lead to another one. */
import { Trait } from '../../../facts/symbol.js';
import type { Edge } from '../../../graph/model.js';
import type { Removal } from '../../broken/removals.js';
import type { Change } from '../model.js';
import { parameterCountOf } from './signature-users.js';

export interface StrandedCall {
  readonly removal: Removal;
  readonly site: Edge;
  /** False when the overload that it now leads to may accept its arguments. */
  readonly isBroken: boolean;
}

export function callsOfLostOverloads({ before, after, symbols, files }: Change): StrandedCall[] {
  const newPaths = new Map(files.map(({ path, oldPath = path }) => [oldPath, path]));
  return symbols.flatMap(({ before: former, after: kept }) => {
    if (!former || kept || !(former.traits & Trait.Overloaded)) return [];
    const count = parameterCountOf(former);
    const removal = { former, successor: undefined };
    return before.edgesTo(former).flatMap(({ source: { file }, line, column, name, kind, evidence }) => {
      if (kind !== 'calls' || evidence === 'inferred') return [];
      const [path, text] = [newPaths.get(file.path) ?? file.path, before.linesOf(file.path)[line - 1]];
      const now = after
        .edgesIn(path)
        .filter((edge) => edge.name === name && edge.column === column && after.linesOf(path)[edge.line - 1] === text)
        .filter(({ kind: each, target }) => each === 'calls' && target.name === former.name);
      return now.map((site) => {
        const taken = parameterCountOf(site.target);
        return {
          removal,
          site,
          isBroken: count !== undefined && taken !== undefined && taken !== count,
        };
      });
    });
  });
}
