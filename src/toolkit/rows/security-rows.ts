/** How security findings and entry points are worded, in every tool that shows them. */
import type { Vulnerability } from '../../analysis/advisories/model.js';
import type { Exposure } from '../../analysis/exposure/model.js';
import type { OwnedFinding } from '../../analysis/security/findings.js';
import { SEVERITIES } from '../../analysis/security/model.js';
import type { Data, Row } from '../report.js';
import { labelOf } from './symbol-rows.js';
import { clipped, someOf } from '../wording.js';

const MAX_NAME_LENGTH = 160;
const MAX_SUMMARY_LENGTH = 140;

export function exposureName({ kind, method, name }: Exposure): string {
  return `${method ?? kind} ${clipped(name, MAX_NAME_LENGTH)}`;
}

export function findingText({ severity, rule, path, line, symbol, message, tool }: OwnedFinding): string {
  return `${severity} ${clipped(rule, 80)}  ${path}:${line}${symbol ? ` ${labelOf(symbol)}` : ''}: ${message}${tool === undefined ? '' : ` (${clipped(tool, 40)})`}`;
}

export function findingData({ severity, rule, path, line, symbol, message, tool }: OwnedFinding): Data {
  return {
    rule,
    severity,
    file: path,
    line,
    ...(symbol && { symbol: symbol.id }),
    message,
    ...(tool !== undefined && { tool }),
  };
}

export function vulnerabilityRow({
  id,
  aliases,
  severity,
  summary,
  dependency,
  fixedIn,
  via,
  roots,
  reach,
  evidence,
}: Vulnerability): Row {
  const { name, version, ecosystem, file, isDev, isDirect } = dependency;
  const place = evidence && `${evidence.path}:${evidence.line}`;
  const facts = [
    `${reach.replace('_', ' ')}${place ? ` at ${place}` : ''}`,
    fixedIn === undefined ? 'no fix known' : `fixed in ${fixedIn}`,
    ...(isDirect || roots.length === 0 ? [] : [`brought in by ${someOf(roots, 3)}`]),
    ...(isDev ? ['development only'] : []),
  ];
  return {
    text: `${severity} ${id}  ${name} ${version}: ${clipped(summary, MAX_SUMMARY_LENGTH)}\n  ${facts.join('; ')}`,
    data: {
      id,
      aliases,
      severity,
      summary: clipped(summary, MAX_SUMMARY_LENGTH),
      ecosystem,
      package: name,
      version,
      file,
      dev: isDev,
      fixed_in: fixedIn ?? null,
      via,
      roots,
      reach,
      ...(place && { evidence: place }),
    },
  };
}

/** The worst first, and none that is zero. */
export function severityCounts(all: readonly { readonly severity: string }[]): Record<string, number> {
  const counts = [...SEVERITIES.toReversed(), 'unknown'].map(
    (name) => [name, all.filter(({ severity }) => severity === name).length] as const,
  );
  return Object.fromEntries(counts.filter(([, count]) => count > 0));
}

export function severityText(all: readonly { readonly severity: string }[]): string {
  return (
    Object.entries(severityCounts(all))
      .map(([name, count]) => `${count} ${name}`)
      .join(', ') || 'none'
  );
}
