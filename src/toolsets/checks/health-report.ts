/** The answer of `checks_health`. */
import { engineOf, turnBaselines } from '../../analysis/checks/engine.js';
import { ownFilesIn } from '../../analysis/checks/scans.js';
import { trustCommand } from '../../toolchain/trust.js';
import { detail, section, type Part } from '../../toolkit/report.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { clipped, counted } from '../../toolkit/wording.js';

const MAX_CAUSE_LENGTH = 240;
const PREVIEW = 10;

export function healthReport({ project, snapshot }: ToolContext): Part[] {
  const engine = engineOf(project);
  const scene = engine.sceneOf(snapshot);
  const files = ownFilesIn(scene, undefined);
  const all = scene.checkers.map((checker) => ({
    checker,
    count: files.filter((path) => checker.covers(path)).length,
  }));
  const applying = all.filter(({ count }) => count > 0);
  const idle = all
    .filter(({ count }) => count === 0)
    .map(({ checker }) => ({ name: checker.name, installed: 'program' in checker.locate() }));
  const checkers = section('checkers', `checkers: ${applying.length}`, applying, ({ checker, count }) => {
    const { name, kind, when } = checker;
    const [found, obstacle, times, pid] = [
      checker.locate(),
      scene.obstacleTo(checker),
      engine.health.timesOf(name),
      engine.pool.pidOf(name),
    ];
    const status = obstacle === undefined ? (pid === undefined ? 'ready' : 'running') : 'unavailable';
    // An untrusted workspace is named once, above.
    const cause = obstacle && clipped('missing' in found ? found.missing : 'needs trust', MAX_CAUSE_LENGTH);
    const timing = times ? `; ${counted(times.runs, 'run')}, p50 ${times.p50} ms, p99 ${times.p99} ms` : '';
    return {
      text: `  ${name} (${kind}, ${when}, ${counted(count, 'file')}): ${status}${cause ? `: ${cause}` : ''}${timing}`,
      data: {
        name,
        kind,
        when,
        files: count,
        status,
        ...found,
        ...(pid !== undefined && { pid }),
        ...(times && { runs: times.runs, p50_ms: times.p50, p99_ms: times.p99 }),
      },
    };
  });
  const { degradations } = engine.health;
  const degraded = section(
    'degradations',
    `degraded: ${degradations.length}`,
    degradations,
    ({ name, what, count, latestAt }) => ({
      text: `  ${name}: ${clipped(what, MAX_CAUSE_LENGTH)} (${counted(count, 'time')}, last at ${latestAt.slice(11, 19)} UTC)`,
      data: { name, what: clipped(what, MAX_CAUSE_LENGTH), count, latest_at: latestAt },
    }),
    'nothing has degraded',
  );
  const hasHooks = turnBaselines.has(scene.root);
  const disabled = scene.settings.disabled ?? [];
  return [
    {
      text: `${scene.isTrusted ? 'trusted' : `not trusted; run \`${trustCommand(scene.root)}\``}; hooks ${hasHooks ? 'are' : 'are not'} active`,
      data: { trusted: scene.isTrusted, hooks_active: hasHooks, process: process.pid },
      brief: { text: scene.isTrusted ? 'trusted' : 'not trusted', data: { trusted: scene.isTrusted } },
    },
    { name: 'checkers', sections: [checkers] },
    { name: 'degradations', sections: [degraded], preview: PREVIEW },
    detail(
      idle.length > 0
        ? `not used here: ${idle.map(({ name, installed }) => (installed ? `${name} (installed)` : name)).join(', ')}`
        : '',
      { unused: idle },
    ),
    detail(disabled.length > 0 ? `switched off: ${disabled.join(', ')}` : '', { disabled }),
  ];
}
