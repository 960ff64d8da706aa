/** The answer of `security_report`, which `sextant security` prints whole. */
import {
  assessWorktree,
  gradeOf,
  isAtLeast,
  type AssessedFinding,
  type Assessment,
} from '../../analysis/security/assessment.js';
import { ruleMeantBy, ruleWithId } from '../../analysis/security/catalogue.js';
import type { Severity } from '../../analysis/security/model.js';
import { importSarif } from '../../analysis/security/sarif.js';
import { workspacePathOf } from '../../toolkit/file-lookup.js';
import { detail, section, type Notice, type Part, type Row } from '../../toolkit/report.js';
import {
  exposureName,
  findingData,
  findingText,
  severityCounts,
  severityText,
  vulnerabilityRow,
} from '../../toolkit/rows/security-rows.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { clipped, counted, quoted, someOf } from '../../toolkit/wording.js';
import type { Suppression } from '../../workspace/config.js';
import { decodeText } from '../../workspace/decoding.js';
import { InputError } from '../../workspace/input-error.js';
import { readUnlinked } from '../../workspace/rewriting/transaction.js';
import { coverageNotices, scopeOf } from './coverage.js';

export interface SecurityQuestion {
  readonly min_severity?: Severity | undefined;
  readonly path?: string | undefined;
  readonly sarif?: readonly string[] | undefined;
}

type Vulnerable = Assessment['vulnerabilities'][number];

const MAX_STEPS_SHOWN = 5;
const MAX_TEXT_LENGTH = 140;
const SUPPRESSED_PREVIEW = 5;

function findingRow(finding: AssessedFinding): Row {
  const { trace, arrivals, isTested, path, rule } = finding;
  const steps = trace.length > MAX_STEPS_SHOWN ? [...trace.slice(0, 2), ...trace.slice(2 - MAX_STEPS_SHOWN)] : trace;
  const flow = steps
    .map((step) => `${clipped(step.text, 50)} (${step.path === path ? '' : `${step.path}:`}${step.line})`)
    .join(' > ');
  const entries = arrivals.map(
    ({ exposure }) => `${exposureName(exposure)}${exposure.guards.length > 0 ? '' : ' (no guard seen)'}`,
  );
  const facts = [
    ...(entries.length > 0 ? [`reached from ${someOf(entries, 2)}`] : []),
    ...(isTested === undefined ? [] : [isTested ? 'tested' : 'untested']),
  ];
  return {
    text: [findingText(finding), flow, facts.join('; ')].filter(Boolean).join('\n  '),
    data: {
      ...findingData(finding),
      cwe: ruleWithId(rule)?.cwe ?? null,
      trace: steps.map((step) => ({ file: step.path, line: step.line, text: step.text })),
      reached_from: arrivals.slice(0, 3).map(({ exposure }) => exposureName(exposure)),
      entry_points: arrivals.length,
      tested: isTested ?? null,
    },
  };
}

function suppressedRow(each: AssessedFinding | Vulnerable): Row {
  const [reason, expires] = [clipped(each.suppression?.reason ?? '', MAX_TEXT_LENGTH), each.suppression?.expires];
  const [rule, place] = 'rule' in each ? [each.rule, `${each.path}:${each.line}`] : [each.id, each.dependency.name];
  return {
    text: `  ${each.severity} ${rule}  ${place}, until ${expires}: ${quoted(reason)}`,
    data: { rule, severity: each.severity, place, reason, expires },
  };
}

/** Misspelt rules come first, so that a long list does not hide them. */
function idleNames(idle: readonly Suppression[]): string[] {
  const rankOf = ({ rule }: Suppression): number => (ruleMeantBy(rule) === undefined ? 1 : 0);
  return idle.toSorted((a, b) => rankOf(a) - rankOf(b)).map(idleName);
}

function idleName({ rule, paths, symbol }: Suppression): string {
  const [meant, place] = [ruleMeantBy(rule), [...paths, symbol ?? []].flat().join(' ')];
  const remark = meant === undefined ? place && ` in ${place}` : ` (did you mean "${meant}"?)`;
  return clipped(`${rule}${remark}`, MAX_TEXT_LENGTH);
}

function logsAt({ snapshot, project }: ToolContext, paths: readonly string[]): Map<string, string> {
  return new Map(
    paths.map((written) => {
      const path = workspacePathOf(snapshot, written);
      const bytes = path.startsWith('..') ? undefined : readUnlinked(project.root, path);
      if (bytes) return [path, decodeText(bytes) ?? ''];
      throw new InputError('unknown_file', `${quoted(written)} is no file inside this repository; check the path.`);
    }),
  );
}

/** `logs` holds SARIF texts by name, which only the user's own command line may take from outside the root. */
export async function assessedReport(
  question: SecurityQuestion,
  context: ToolContext,
  logs: ReadonlyMap<string, string>,
): Promise<{ assessment: Assessment; parts: Part[] }> {
  const { project, snapshot, wait } = context;
  const [least, isIn] = [question.min_severity ?? 'medium', scopeOf(context, question.path)];
  const imports = [...logs].map(([name, text]) => importSarif(name, text, project, snapshot));
  const whole = await wait((report) =>
    assessWorktree(
      project,
      snapshot,
      imports.flatMap(({ findings }) => findings),
      report,
    ),
  );
  const { score, advisories, expired, idle, unapproved } = whole;
  const [allFindings, allVulnerable] = [
    whole.findings.filter(({ path }) => isIn(path)),
    whole.vulnerabilities.filter(({ dependency }) => isIn(dependency.file)),
  ];
  const isShown = ({ severity }: AssessedFinding | Vulnerable): boolean => isAtLeast(severity, least);
  const [live, liveVulnerable] = [
    allFindings.filter(({ suppression }) => !suppression),
    allVulnerable.filter(({ suppression }) => !suppression),
  ];
  const [findings, vulnerable] = [live.filter(isShown), liveVulnerable.filter(isShown)];
  const suppressed = [...allFindings, ...allVulnerable].filter(({ suppression }) => suppression);
  const isBlind = advisories.state === 'unavailable';
  const outside = whole.vulnerabilities.length - allVulnerable.length;
  const notices: (Notice | false)[] = [
    outside > 0 && { note: `${counted(outside, 'advisory is', 'advisories are')} for lock files outside this path` },
    advisories.state !== 'current' && {
      state: advisories.state,
      note: advisories.note ?? 'the advisories are incomplete',
    },
    unapproved !== undefined && {
      note: `${counted(unapproved.count, 'suppression is', 'suppressions are')} not applied: your organisation's approval is ${unapproved.approval} for the digest ${unapproved.digest}`,
    },
    expired.length > 0 && {
      note: `${counted(expired.length, 'suppression has', 'suppressions have')} expired: ${someOf(
        expired.map(({ rule }) => rule),
        3,
      )}`,
    },
    idle.length > 0 && {
      note: `${counted(idle.length, 'suppression matches', 'suppressions match')} nothing in this report: ${someOf(idleNames(idle), 3)}`,
    },
    ...imports.flatMap(({ problems }) => problems.map((note) => ({ state: 'partial' as const, note }))),
  ];
  const parts = [
    {
      text: `grade ${gradeOf(score)}, score ${score} of 100 for the repository${isBlind ? ', without its dependencies' : ''}`,
      data: { score, grade: gradeOf(score), advisories: advisories.state },
    },
    detail(`in code: ${severityText(live)}; in dependencies: ${isBlind ? 'not known' : severityText(liveVulnerable)}`, {
      counts: {
        findings: severityCounts(live),
        vulnerabilities: isBlind ? null : severityCounts(liveVulnerable),
        suppressed: severityCounts(suppressed),
      },
    }),
    {
      name: 'findings',
      sections: [section('findings', `findings, ${least} or worse: ${findings.length}`, findings, findingRow)],
      share: 2,
    },
    {
      name: 'vulnerabilities',
      sections: [
        section('vulnerabilities', `vulnerable dependencies: ${vulnerable.length}`, vulnerable, vulnerabilityRow),
      ],
    },
    {
      name: 'suppressed',
      sections: [section('suppressed', `suppressed: ${suppressed.length}`, suppressed, suppressedRow)],
      preview: SUPPRESSED_PREVIEW,
    },
    ...notices.filter((notice) => notice !== false),
    ...coverageNotices(context, whole.incomplete, isIn),
  ];
  return {
    assessment: { ...whole, findings: allFindings.filter(isShown), vulnerabilities: allVulnerable.filter(isShown) },
    parts,
  };
}

export async function findingsReport(question: SecurityQuestion, context: ToolContext): Promise<Part[]> {
  return (await assessedReport(question, context, logsAt(context, question.sarif ?? []))).parts;
}
