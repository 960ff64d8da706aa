/** What the graph itself knows to be wrong: syntax errors, and references to what is not there. */
import type { Snapshot } from '../../graph/snapshot.js';
import type { Checker, Finding } from '../../toolchain/checks/checker.js';
import { breakageOf, type BrokenSite } from '../broken/breakage.js';

function messageOf({ site, removal }: BrokenSite): string {
  const successor = removal?.successor;
  if (!removal) return `\`${site.name}\` names nothing that exists`;
  return `\`${site.name}\` is gone${successor ? `; it probably became ${successor.id}` : ` from ${removal.former.file.path}`}`;
}

/** It checks the snapshot that it is given, so the caller makes another for an overlay. */
export function graphChecker(snapshot: Snapshot): Checker {
  return {
    name: 'graph',
    kind: 'builtin',
    when: 'edit',
    needsTrust: false,
    crossesFiles: true,
    readsOverlay: true,
    covers: (path) => snapshot.files.get(path) !== undefined,
    locate: () => ({ program: 'built in' }),
    async check({ paths }) {
      const breakage = await breakageOf(snapshot);
      const findings = paths.flatMap((path): Finding[] => [
        ...(snapshot.files.get(path)?.info.errorLines ?? []).map((line): Finding => ({
          path,
          line,
          severity: 'error',
          rule: 'syntax',
          message: 'The statement here does not parse',
        })),
        ...breakage.brokenIn(path).map((broken): Finding => {
          const { line, column } = broken.site;
          return { path, line, column, severity: 'error', rule: 'broken-reference', message: messageOf(broken) };
        }),
      ]);
      const reason = `${breakage.uncompared} changed files were not compared with git HEAD`;
      return { findings, gaps: breakage.uncompared > 0 ? [{ state: 'partial', reason }] : [] };
    },
  };
}
