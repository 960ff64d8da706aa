/** What there is to triage: the findings of `security_report`, each with its place and the evidence for a model. */
import { memoized } from '../../../analysis/modules/workspace-host.js';
import { textNow, type FileText } from '../../../analysis/reviews/file-text.js';
import type { Place } from '../../../analysis/reviews/anchoring.js';
import type { AssessedFinding, Assessment } from '../../../analysis/security/assessment.js';
import { ruleWithId } from '../../../analysis/security/catalogue.js';
import type { Severity } from '../../../analysis/security/model.js';
import { isNotice, type Notice } from '../../../toolkit/report.js';
import { exposureName } from '../../../toolkit/rows/security-rows.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { clipped, someOf } from '../../../toolkit/wording.js';
import { assessedReport, type SecurityQuestion } from '../../security/findings-report.js';

export interface Subject {
  readonly place: Place;
  readonly severity: Severity;
  /** The scanner's words. */
  readonly finding: string;
  readonly remedy: string | null;
  /** Reads source, without secrets. */
  readonly excerpt: () => string;
}

export interface Subjects {
  /** Those that weigh most first. */
  readonly subjects: readonly Subject[];
  /** What the scan did not cover. */
  readonly gaps: readonly Notice[];
  readonly suppressed: number;
}

type TextOf = (path: string) => FileText | undefined;

// With the rest of a request, these keep to the smallest window that can be set.
const LINES_ABOVE = 12;
const LINES_BELOW = 4;
const MAX_LINE_LENGTH = 140;
const MAX_STEPS = 5;

function excerptOf(text: FileText | undefined, line: number): string {
  const start = Math.max(line - 1 - LINES_ABOVE, 0);
  const lines = text?.safeLines.slice(start, line + LINES_BELOW) ?? [];
  return lines.map((each, at) => `${start + at + 1} ${clipped(each, MAX_LINE_LENGTH)}`).join('\n');
}

function inCode({ rule, severity, path, line, message, trace, arrivals }: AssessedFinding, textOf: TextOf): Subject {
  const steps = trace.length > MAX_STEPS ? [...trace.slice(0, 2), ...trace.slice(2 - MAX_STEPS)] : trace;
  const flow = steps.map((step) => `${clipped(step.text, 50)} (${step.path}:${step.line})`).join(' > ');
  const entries = someOf(
    arrivals.map(({ exposure }) => exposureName(exposure)),
    2,
  );
  return {
    place: { path, line, end_line: line },
    severity,
    finding: [`${rule}: ${message}.`, flow && `Flow: ${flow}.`, entries && `Reached from ${entries}.`]
      .filter(Boolean)
      .join(' '),
    remedy: ruleWithId(rule)?.fix ?? null,
    excerpt: () => excerptOf(textOf(path), line),
  };
}

/** A lock file's parser keeps no positions. An entry has the whole name, and the version on that line or the next. */
function lineOfEntry(lines: readonly string[], name: string, version = ''): number {
  const escaped = (name.split(':').at(-1) ?? name).replace(/[^\w/@]/g, '[^\\w\\s]');
  const whole = new RegExp(`(?<=^|[^\\w./-]|node_modules/|^\\s*/)${escaped}(?![\\w./-])`, 'i');
  const named = lines.flatMap((line, at) => (whole.test(line) ? at : []));
  const pinned = named.filter((at) => lines.slice(at, at + 2).some((line) => line.includes(version)));
  // Another package's list of its dependencies may have both too, but further in.
  const depthOf = (at: number): number => lines[at]?.search(/\S/) ?? 0;
  return ((pinned.length > 0 ? pinned : named).toSorted((one, other) => depthOf(one) - depthOf(other))[0] ?? 0) + 1;
}

function inDependency(vulnerable: Assessment['vulnerabilities'][number], textOf: TextOf): Subject {
  const { id, severity, summary, dependency, fixedIn, reach, evidence } = vulnerable;
  const { name, version, file, isDev } = dependency;
  const line = lineOfEntry(textOf(file)?.lines ?? [], name, version);
  const use = `${reach.replace('_', ' ')}${evidence ? ` at ${evidence.path}:${evidence.line}` : ''}${isDev ? ', for development only' : ''}`;
  return {
    place: { path: file, line, end_line: line },
    severity: severity === 'unknown' ? 'medium' : severity,
    finding: `${id} in ${name} ${version}: ${clipped(summary, 300)}. Use: ${use}.`,
    remedy: fixedIn === undefined ? null : `Upgrade ${name} to ${fixedIn} or later.`,
    excerpt: () => (evidence ? excerptOf(textOf(evidence.path), evidence.line) : ''),
  };
}

export async function subjectsOf(question: SecurityQuestion, context: ToolContext): Promise<Subjects> {
  const { assessment, parts } = await assessedReport(question, context, new Map());
  const textOf = memoized((path) => textNow(context, path));
  const all = [...assessment.findings, ...assessment.vulnerabilities];
  const live = all.filter(({ suppression }) => !suppression).sort((one, other) => other.weight - one.weight);
  return {
    subjects: live.map((each) => ('rule' in each ? inCode(each, textOf) : inDependency(each, textOf))),
    gaps: parts.filter(isNotice),
    suppressed: all.length - live.length,
  };
}
