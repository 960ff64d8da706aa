/** How grave a record says that its flaw is. */
import cvss from 'ae-cvss-calculator';
import { SEVERITIES, type Severity } from '../security/model.js';
import type { Affected, OsvRecord } from './record.js';

// Only the base metrics count: the others describe someone else's moment and deployment.
const VERSIONS = [
  { prefix: /^CVSS:4\.0\//, base: ['AV', 'AC', 'AT', 'PR', 'UI', 'VC', 'VI', 'VA', 'SC', 'SI', 'SA'] },
  { prefix: /^CVSS:3\.[01]\//, base: ['AV', 'AC', 'PR', 'UI', 'S', 'C', 'I', 'A'] },
];

/** Undefined for anything but a whole CVSS 3 or 4 vector. */
export function baseScoreOf(vector: string): number | undefined {
  const [head, ...metrics] = vector.split('/');
  const base = VERSIONS.find(({ prefix }) => prefix.test(vector))?.base;
  const kept = base?.map((name) => metrics.find((metric) => metric.startsWith(`${name}:`)));
  if (!kept?.every((metric) => metric !== undefined && /:[NALPHRUC]$/.test(metric))) return undefined;
  const Vector = head === 'CVSS:4.0' ? cvss.Cvss4P0 : head === 'CVSS:3.0' ? cvss.Cvss3P0 : cvss.Cvss3P1;
  try {
    return new Vector([head, ...kept].join('/')).calculateScores().overall;
  } catch {
    return undefined;
  }
}

function ofVectors(vectors: readonly { readonly score: string }[]): Severity | undefined {
  // The newest version of CVSS first.
  const newestFirst = vectors.map(({ score }) => score).sort((a, b) => (a < b ? 1 : -1));
  const score = newestFirst.map(baseScoreOf).find((each) => each !== undefined);
  if (score === undefined) return undefined;
  return score >= 9 ? 'critical' : score >= 7 ? 'high' : score >= 4 ? 'medium' : 'low';
}

function ofWord(word: string | undefined): Severity | undefined {
  const lower = word?.toLowerCase();
  return lower === 'moderate' ? 'medium' : SEVERITIES.find((severity) => severity === lower);
}

/** `entries` are the record's own for the package, whose rating comes before the record's. */
export function severityOf(record: OsvRecord, entries: readonly Affected[]): Severity | undefined {
  const words = entries.flatMap((entry) => [entry.ecosystem_specific?.severity, entry.database_specific?.severity]);
  return (
    ofVectors(entries.flatMap(({ severity }) => severity)) ??
    ofVectors(record.severity) ??
    [...words, record.database_specific?.severity].map(ofWord).find((severity) => severity !== undefined)
  );
}
