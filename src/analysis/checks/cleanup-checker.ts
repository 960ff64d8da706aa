/** Dead code, copies and import cycles among the diagnostics. They are facts of a whole project, so only a full scan asks. */
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { Checker, Finding } from '../../toolchain/checks/checker.js';

async function findingsIn(project: Project, snapshot: Snapshot): Promise<Finding[]> {
  const [{ unusedCodeIn }, { cloneGroupsOf }, { importCyclesOf }] = await Promise.all([
    import('../unused/index.js'),
    import('../clones/index.js'),
    import('../structure/cycles.js'),
  ]);
  const advice = (path: string, line: number, rule: string, message: string): Finding => ({
    path,
    line,
    severity: 'info',
    rule,
    message,
  });
  const unused = (await unusedCodeIn(project, snapshot, () => {})).items
    .filter(({ kind, confidence }) => kind === 'unreachable' && confidence === 'high')
    .map(({ path, line, name }) => advice(path, line, 'unused-code', `Nothing reaches ${name}; see unused_code`));
  const copies = (await cloneGroupsOf(project, snapshot)).flatMap(({ kind, members }) =>
    (kind === 'exact' ? members : []).map(({ file, line, name }, at) =>
      advice(
        file.path,
        line,
        'duplicate-code',
        `${name} has the structure of ${members[at === 0 ? 1 : 0]?.id}; see duplicate_code`,
      ),
    ),
  );
  const cycles = importCyclesOf(snapshot).flatMap(({ kind, loop }) =>
    (kind === 'eager' ? loop : []).map(({ file, line }, at) =>
      advice(
        file,
        line,
        'import-cycle',
        `Loading ${loop[(at + 1) % loop.length]?.file} leads back to this file; see repo_metrics`,
      ),
    ),
  );
  return [...unused, ...copies, ...cycles];
}

export function cleanupChecker(project: Project, snapshot: Snapshot): Checker {
  let all: Promise<Finding[]> | undefined;
  return {
    name: 'cleanup',
    kind: 'builtin',
    when: 'full',
    needsTrust: false,
    crossesFiles: true,
    readsOverlay: false,
    covers: (path) => snapshot.files.get(path) !== undefined,
    locate: () => ({ program: 'built in' }),
    async check({ paths }) {
      const asked = new Set(paths);
      return { findings: (await (all ??= findingsIn(project, snapshot))).filter(({ path }) => asked.has(path)) };
    },
  };
}
