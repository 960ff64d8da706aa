import { chainsOf } from '../../../analysis/dependencies/inventory.js';
import {
  licenceVerdictsOf,
  type Licence,
  type LicenceVerdict,
  type LicenceVerdicts,
  type Verdict,
} from '../../../analysis/dependencies/licences/index.js';
import type { Dependency, InventoryProblem } from '../../../analysis/dependencies/model.js';
import type { Project } from '../../../indexer/derived/project.js';
import { detail, section, type Fact, type Part, type Row } from '../../../toolkit/report.js';
import { clipped, counted, someOf, tagsOf } from '../../../toolkit/wording.js';

const ORDER: readonly Verdict[] = ['conflict', 'review', 'unknown', 'compatible'];
const DEFAULT_ROWS = 30;
const PROBLEMS_PREVIEWED = 10;
const LICENCES_NAMED = 8;
const MAX_LINE_PART = 200;

function labelOf({ name, version }: Dependency): string {
  return clipped(version === undefined ? name : `${name}@${version}`, MAX_LINE_PART);
}

function ownText(own: Licence | undefined): string {
  return own ? clipped(`${own.expression ?? 'not recognised'} (${own.source})`, MAX_LINE_PART) : 'none found';
}

function rowOf({ dependency, licence, own, verdict, reason }: LicenceVerdict, all: LicenceVerdicts): Row {
  const { ecosystem, name, version, file, isDirect, isDev } = dependency;
  const via = isDirect ? [] : chainsOf(all.inventory, dependency).via.slice(0, -1).map(labelOf);
  const tags = tagsOf([...(isDirect ? ['direct'] : []), ...(isDev ? ['dev'] : [])]);
  const parts = [
    `${licence?.expression === undefined ? '' : `${licence.expression}: `}${reason}`,
    ...(via.length > 0 ? [`via ${via.join(' > ')}`] : []),
    ...(licence && licence.source !== file ? [`from ${licence.source}`] : []),
  ];
  return {
    group: own?.source === all.own?.source ? file : `${file}, against ${ownText(own)}`,
    text: `${labelOf(dependency)}${tags}  ${parts.join('; ')}`,
    data: {
      ecosystem,
      name,
      version: version ?? null,
      file,
      direct: isDirect,
      dev: isDev,
      license: licence?.expression ?? null,
      source: licence?.source ?? null,
      against: own?.expression ?? null,
      verdict,
      reason,
      via,
    },
  };
}

function problemRow({ path, reason }: InventoryProblem): Row {
  return { text: `  ${path} ${clipped(reason, MAX_LINE_PART)}`, data: { path, reason } };
}

function tallyOf(verdicts: readonly LicenceVerdict[]): Fact {
  const counts = new Map<string, number>();
  for (const expression of verdicts.flatMap(({ licence }) => licence?.expression ?? []))
    counts.set(expression, (counts.get(expression) ?? 0) + 1);
  const commonest = [...counts].sort(([, left], [, right]) => right - left);
  const named = commonest.map(([expression, count]) => `${expression} ${count}`);
  return detail(named.length > 0 ? `licences: ${someOf(named, LICENCES_NAMED)}` : '', {
    licenses: Object.fromEntries(commonest),
  });
}

export async function licenceReport(project: Project, wanted: Verdict | undefined): Promise<Part[]> {
  const all = await licenceVerdictsOf(project);
  const { own, verdicts } = all;
  const { files, problems } = all.inventory;
  const having = (verdict: Verdict): LicenceVerdict[] => verdicts.filter((each) => each.verdict === verdict);
  const counts = ORDER.map((verdict) => [verdict, having(verdict).length] as const);
  const total = `${counted(verdicts.length, 'dependency', 'dependencies')} in ${counted(files.length, 'lock file')}`;
  const sections = (wanted ? [wanted] : ORDER.slice(0, -1)).map((verdict) => {
    const rows = having(verdict).sort((left, right) => Number(left.dependency.isDev) - Number(right.dependency.isDev));
    const none = wanted ? `${verdict}: none` : '';
    return section('dependencies', `${verdict} (${rows.length}):`, rows, (row) => rowOf(row, all), none);
  });
  const parts: Part[] = [
    {
      text: `${total}: ${counts.map(([verdict, count]) => `${count} ${verdict}`).join(', ')}`,
      data: { total: verdicts.length, lock_files: files.length, counts: Object.fromEntries(counts) },
    },
    detail(`own licence: ${ownText(own)}`, { own_license: own?.expression ?? null, own_source: own?.source ?? null }),
    tallyOf(verdicts),
    { name: 'dependencies', sections, defaultLimit: DEFAULT_ROWS, share: 3 },
    {
      name: 'problems',
      sections: [section('problems', `not covered (${problems.length}):`, problems, problemRow)],
      preview: PROBLEMS_PREVIEWED,
    },
  ];
  if (files.length === 0) parts.push({ note: 'No lock file was read, so nothing was judged.', state: 'unavailable' });
  else if (problems.length > 0) parts.push({ note: 'Some dependencies are not listed.', state: 'partial' });
  if (verdicts.some(({ licence, dependency }) => !licence && dependency.version !== undefined))
    parts.push({ note: 'Installing the dependencies lets more licences be read.' });
  return [...parts, { note: 'This is not legal advice.' }];
}
