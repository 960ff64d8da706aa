/** The answer of `attack_surface`. */
import { exposuresOf } from '../../analysis/exposure/index.js';
import type { Exposure } from '../../analysis/exposure/model.js';
import { OPERATION_KINDS, type SensitiveOperation } from '../../analysis/security/model.js';
import { Survey, type SurveyedExposure } from '../../analysis/security/surface.js';
import { Pacer } from '../../indexer/progress.js';
import { section, type Notice, type Part, type Row } from '../../toolkit/report.js';
import { exposureName } from '../../toolkit/rows/security-rows.js';
import { labelOf, placeOf } from '../../toolkit/rows/symbol-rows.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { clipped, counted, someOf } from '../../toolkit/wording.js';
import { comparePaths } from '../../workspace/paths.js';

interface Question {
  readonly query?: string | undefined;
  readonly kind?: Exposure['kind'] | undefined;
  readonly reaching?: SensitiveOperation['kind'] | undefined;
  readonly unguarded?: boolean | undefined;
}

const MAX_GUARD_LENGTH = 60;
const MAX_LISTED = 4;

function rowOf({ exposure, authCall, reaches, isPartial }: SurveyedExposure): Row {
  const { kind, framework, method, name, path, line, handlers, inline } = exposure;
  const guards = exposure.guards.map((guard) => clipped(guard, MAX_GUARD_LENGTH));
  const handler =
    handlers.length > 0
      ? someOf(
          handlers.map((each) => `${labelOf(each)} ${placeOf(each)}`),
          2,
        )
      : `${inline ? 'inline' : 'handler not known'} ${path}:${line}`;
  const facts = [
    ...(guards.length > 0 ? [`guards: ${someOf(guards, MAX_LISTED)}`] : []),
    ...(authCall === undefined ? [] : [`checks auth: ${authCall}`]),
  ];
  const operations = reaches.map(
    (each) => `${each.kind} ${each.call} (${each.path}:${each.line}, depth ${each.depth})`,
  );
  return {
    text: [
      `${exposureName(exposure)}  ${[handler, ...facts].join('; ')}`,
      ...(operations.length > 0 ? [`  reaches ${operations.join(', ')}`] : []),
    ].join('\n'),
    data: {
      kind,
      framework,
      ...(method !== undefined && { method }),
      name: clipped(name, 300),
      file: path,
      line,
      handlers: handlers.slice(0, 2 * MAX_LISTED).map(({ id }) => id),
      ...(inline && { inline_handler: true }),
      guards,
      checks_auth: authCall !== undefined,
      reaches: reaches.map(({ path: file, ...rest }) => ({ ...rest, file })),
      ...(isPartial && { reaches_partial: true }),
    },
  };
}

export async function surfaceReport(
  { query, kind, reaching, unguarded }: Question,
  { project, snapshot, wait }: ToolContext,
): Promise<Part[]> {
  const matches = (each: Exposure): boolean =>
    [exposureName(each), each.path, ...each.handlers.map(({ id }) => id)].some((text) =>
      text.toLowerCase().includes(query?.toLowerCase() ?? ''),
    );
  const { exposures, incomplete, surveyed } = await wait(async (report) => {
    const [found, survey, pacer] = [
      await exposuresOf(project, snapshot, report),
      new Survey(snapshot),
      new Pacer(project.signal),
    ];
    const all: SurveyedExposure[] = [];
    for (const exposure of found.exposures.filter((each) => (kind ?? each.kind) === each.kind && matches(each))) {
      all.push(await survey.of(exposure));
      if (pacer.isDue) await pacer.pause();
    }
    return { ...found, surveyed: all };
  });
  const isOpen = ({ exposure, authCall }: SurveyedExposure): boolean =>
    exposure.guards.length === 0 && authCall === undefined;
  const worstOf = ({ reaches: [first] }: SurveyedExposure): number =>
    first ? OPERATION_KINDS.indexOf(first.kind) : OPERATION_KINDS.length;
  const listed = surveyed
    .filter(
      (each) =>
        (reaching === undefined || each.reaches.some((one) => one.kind === reaching)) && (!unguarded || isOpen(each)),
    )
    .sort(
      (a, b) =>
        worstOf(a) - worstOf(b) ||
        Number(isOpen(b)) - Number(isOpen(a)) ||
        comparePaths(a.exposure.name, b.exposure.name),
    );
  const frameworks = [...new Set(exposures.map(({ framework }) => framework))].sort();
  const heading = `${listed.length === exposures.length ? '' : `${listed.length} of `}${counted(exposures.length, 'entry point')} (${frameworks.join(', ')})`;
  const partial = surveyed.filter(({ isPartial }) => isPartial).length;
  const notices: (Notice | false)[] = [
    listed.some((each) => isOpen(each) && each.exposure.kind !== 'cli') && {
      note: "a guard on the whole server or in a proxy may not be seen; read the server's set-up before you call one unprotected",
    },
    partial > 0 && {
      state: 'partial',
      note: `what ${counted(partial, 'entry point reaches', 'entry points reach')} is not known in full`,
    },
    incomplete.length > 0 && { state: 'partial', note: `entry points may be missing from ${someOf(incomplete, 3)}` },
  ];
  const none = exposures.length === 0 ? 'no route, tool or command of a known framework was found' : heading;
  return [
    { text: '', data: { total: exposures.length, frameworks } },
    { name: 'entry_points', sections: [section('entry_points', heading, listed, rowOf, none)] },
    ...notices.filter((notice) => notice !== false),
  ];
}
