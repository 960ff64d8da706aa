/** The answer of `security_symbols`. */
import { exposuresOf } from '../../analysis/exposure/index.js';
import {
  assessWorktree,
  isAtLeast,
  isReachedByTests,
  type AssessedFinding,
} from '../../analysis/security/assessment.js';
import { isScanned } from '../../analysis/security/findings.js';
import { sensitiveOperationsIn } from '../../analysis/security/flows/index.js';
import { OPERATION_KINDS, type SensitiveOperation, type Severity } from '../../analysis/security/model.js';
import { arrivalsAt } from '../../analysis/security/reach.js';
import { compareSymbols, type CodeSymbol } from '../../graph/model.js';
import { enclosingSymbol } from '../../graph/positions.js';
import { section, type Part } from '../../toolkit/report.js';
import { exposureName } from '../../toolkit/rows/security-rows.js';
import { labelOf, placeOf, symbolData } from '../../toolkit/rows/symbol-rows.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { someOf } from '../../toolkit/wording.js';
import { coverageNotices, scopeOf } from './coverage.js';

interface Question {
  readonly min_severity?: Severity | undefined;
  readonly path?: string | undefined;
  readonly kind?: SensitiveOperation['kind'] | undefined;
}

interface Sensitive {
  readonly symbol: CodeSymbol;
  readonly findings: AssessedFinding[];
  readonly operations: SensitiveOperation[];
}

/** With `min_severity`, only those that have such a finding. */
export async function symbolsReport(
  { min_severity: least, path, kind }: Question,
  context: ToolContext,
): Promise<Part[]> {
  const { project, snapshot, wait } = context;
  const isIn = scopeOf(context, path);
  const bySymbol = new Map<CodeSymbol, Sensitive>();
  const entryAt = (place: { path: string; line: number }): Sensitive | undefined => {
    const isCode = (each: CodeSymbol): boolean => ['function', 'method', 'constructor', 'callback'].includes(each.kind);
    const symbol = enclosingSymbol(snapshot, place.path, place.line, isCode) ?? snapshot.symbolsIn(place.path)[0];
    if (symbol && !bySymbol.has(symbol)) bySymbol.set(symbol, { symbol, findings: [], operations: [] });
    return symbol && bySymbol.get(symbol);
  };
  const { exposures, incomplete } = await wait(async (report) => {
    const assessment = await assessWorktree(project, snapshot, [], report);
    for (const finding of assessment.findings)
      if (isIn(finding.path) && !finding.suppression && isAtLeast(finding.severity, least ?? 'medium'))
        entryAt(finding)?.findings.push(finding);
    for (const { info } of snapshot.files.all().filter((file) => isScanned(file.info) && isIn(file.info.path)))
      for (const operation of await sensitiveOperationsIn(snapshot, info.path))
        entryAt(operation)?.operations.push(operation);
    return { ...(await exposuresOf(project, snapshot, report)), incomplete: assessment.incomplete };
  });
  const weightOf = ({ findings }: Sensitive): number => findings.reduce((sum, { weight }) => sum + weight, 0);
  const worstOf = ({ operations }: Sensitive): number =>
    Math.min(OPERATION_KINDS.length, ...operations.map((each) => OPERATION_KINDS.indexOf(each.kind)));
  const listed = [...bySymbol.values()]
    .filter(
      ({ findings, operations }) =>
        (least === undefined || findings.length > 0) &&
        (kind === undefined || operations.some((each) => each.kind === kind)),
    )
    .sort((a, b) => weightOf(b) - weightOf(a) || worstOf(a) - worstOf(b) || compareSymbols(a.symbol, b.symbol));
  const rows = section(
    'symbols',
    `sensitive symbols: ${listed.length}`,
    listed,
    ({ symbol, findings, operations }) => {
      const { line } = findings[0] ?? operations[0] ?? symbol;
      const entries = arrivalsAt(snapshot, exposures, symbol, { path: symbol.file.path, line }).map(({ exposure }) =>
        exposureName(exposure),
      );
      const isTested = findings[0]?.isTested ?? isReachedByTests(snapshot, symbol);
      const [rules, calls] = [
        findings.map((each) => `${each.severity} ${each.rule}`),
        operations.map((each) => `${each.kind}: ${each.call}`),
      ].map((all) => [...new Set(all)].slice(0, 4));
      const facts = [
        ...(rules ?? []),
        ...(calls ?? []),
        ...(entries.length > 0 ? [`reached from ${someOf(entries, 2)}`] : []),
        isTested ? 'tested' : 'untested',
      ];
      return {
        text: `${labelOf(symbol)}  ${placeOf(symbol)}  ${facts.join('; ')}`,
        data: {
          ...symbolData(symbol),
          findings: rules,
          operations: calls,
          reached_from: entries.slice(0, 3),
          entry_points: entries.length,
          tested: isTested,
        },
      };
    },
    'no sensitive symbol was found',
  );
  return [{ name: 'symbols', sections: [rows] }, ...coverageNotices(context, incomplete, isIn)];
}
