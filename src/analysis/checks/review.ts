/** Verdicts as a reader meets them: findings with ids, each once, and the gaps by their cause. */
import { groupedBy } from '../../facts/grouping.js';
import type { MarkRow } from '../../records/marks.js';
import type { Finding, Gap } from '../../toolchain/checks/checker.js';
import { comparePaths } from '../../workspace/paths.js';
import { clipped, onOneLine } from '../../workspace/strings/phrases.js';
import { sha256Of } from '../../workspace/strings/sha256.js';
import { withoutSecrets } from '../documents/secrets.js';
import { isMarkup, isUnlinkedSource } from '../ranking/passages.js';
import type { Verdict } from './engine.js';

export interface Diagnostic extends Finding {
  /** It outlasts a move within its file. */
  readonly id: string;
  readonly source: string;
  readonly isBlocker: boolean;
  readonly isNew: boolean;
  readonly mark?: Pick<MarkRow, 'status' | 'reason'> | undefined;
}

export interface CheckGap {
  readonly state: Gap['state'] | 'stale';
  readonly reason: string;
  readonly sources: readonly string[];
  readonly paths: readonly string[];
  /** Whether asking again may be enough. */
  readonly mayPass?: boolean | undefined;
}

export interface Review {
  /** Blockers first, and then by place. */
  readonly diagnostics: readonly Diagnostic[];
  readonly gaps: readonly CheckGap[];
  /** The files that some checker has seen in full, and those checkers. */
  readonly checked: readonly string[];
  readonly checkers: readonly string[];
  /** The source files that were asked about and that no compiler or linter covers. */
  readonly uncovered: readonly string[];
}

const MAX_MESSAGE_LENGTH = 300;

function shortened(message: string): string {
  const line = onOneLine(withoutSecrets(message));
  return clipped(line, MAX_MESSAGE_LENGTH);
}

function identified({ checker, path, findings }: Verdict, text: string | undefined): [Finding, string][] {
  const [lines, repeats] = [text?.split('\n'), new Map<string, number>()];
  return findings.map((finding) => {
    const { rule, message, line, isSecret } = finding;
    const key = JSON.stringify([
      checker.name,
      path,
      rule,
      message,
      isSecret ? '' : lines?.[line - 1]?.replace(/\s/g, ''),
    ]);
    repeats.set(key, (repeats.get(key) ?? 0) + 1);
    return [finding, sha256Of(`${key}${repeats.get(key)}`, 8)];
  });
}

export function gapsIn(verdicts: readonly Verdict[]): CheckGap[] {
  const failed = verdicts.flatMap(({ gap, checker, path }) => (gap ? { ...gap, source: checker.name, path } : []));
  return [...groupedBy(failed, ({ state, reason }) => `${state} ${reason}`).values()].flatMap((group) =>
    group.slice(0, 1).map(({ state, reason, mayPass }) => ({
      state,
      mayPass,
      reason: shortened(reason),
      sources: [...new Set(group.map(({ source }) => source))],
      paths: [...new Set(group.map(({ path }) => path))],
    })),
  );
}

export interface ReviewInput {
  readonly asked: readonly string[];
  /** Those of the more exact checkers first. */
  readonly verdicts: readonly Verdict[];
  readonly textOf: (verdict: Verdict) => string | undefined;
  readonly isNew: (finding: Finding) => boolean;
  readonly marks: ReadonlyMap<string, MarkRow>;
}

export function reviewOf({ asked, verdicts, textOf, isNew, marks }: ReviewInput): Review {
  const errorSources = new Map<string, string>();
  const diagnostics = verdicts.flatMap((verdict) => {
    const { name: source, kind } = verdict.checker;
    // A compiler that has read the file is a better judge of its syntax than the graph's parser.
    const isOverruled = ({ rule }: Finding): boolean =>
      source === 'graph' &&
      rule === 'syntax' &&
      verdicts.some((other) => other.path === verdict.path && other.checker.kind === 'server' && !other.gap);
    return identified(verdict, verdict.findings.length > 0 ? textOf(verdict) : undefined).flatMap(([finding, id]) => {
      const place = `${finding.path}:${finding.line}:${isNew(finding)}`;
      const isError = finding.severity === 'error';
      // Several checkers see the same broken line, and the first says it best.
      const isRepeat =
        isError && (errorSources.get(place) ?? source) !== source && (source === 'graph' || kind === 'linter');
      if (isRepeat || isOverruled(finding)) return [];
      if (isError) errorSources.set(place, source);
      const mark = marks.get(id);
      const isBlocker = mark ? mark.status === 'flagged' : isError;
      return { ...finding, message: shortened(finding.message), id, source, isBlocker, isNew: isNew(finding), mark };
    });
  });
  diagnostics.sort(
    (a, b) =>
      Number(b.isBlocker) - Number(a.isBlocker) ||
      comparePaths(a.path, b.path) ||
      a.line - b.line ||
      (a.column ?? 0) - (b.column ?? 0),
  );
  const [whole, covered] = [
    verdicts.filter(({ gap }) => !gap),
    new Set(verdicts.flatMap(({ path, checker }) => (checker.kind === 'builtin' ? [] : path))),
  ];
  return {
    diagnostics,
    gaps: gapsIn(verdicts),
    checked: [...new Set(whole.map(({ path }) => path))],
    checkers: [...new Set(whole.map(({ checker }) => checker.name))],
    uncovered: asked.filter((path) => !covered.has(path) && isUnlinkedSource(path) && !isMarkup(path)),
  };
}
