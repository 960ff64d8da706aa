/** Other scanners' findings in, and ours out, as SARIF 2.1. */
import { isAbsolute } from 'node:path';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import { readSarif, type SarifResult } from '../../toolchain/checks/sarif.js';
import type { Suppression } from '../../workspace/config.js';
import { createFileRules } from '../../workspace/file-rules.js';
import { InputError } from '../../workspace/input-error.js';
import { pathWithin } from '../../workspace/paths.js';
import { sha256Of } from '../../workspace/strings/sha256.js';
import { withoutSecrets } from '../documents/secrets.js';
import type { Assessment } from './assessment.js';
import { ruleWithId } from './catalogue.js';
import { withOwner, type OwnedFinding } from './findings.js';
import type { Severity } from './model.js';

export interface Imported {
  readonly findings: readonly OwnedFinding[];
  /** What the scanner could not do, and what could not be placed here. */
  readonly problems: readonly string[];
}

// The lower bounds of CVSS's ranges, and a number inside each for writing.
const SCORES: readonly (readonly [Severity, least: number, written: string])[] = [
  ['critical', 9, '9.5'],
  ['high', 7, '8.0'],
  ['medium', 4, '5.5'],
  ['low', 0, '2.0'],
];
const LEVELS: Readonly<Record<Severity | 'unknown', string>> = {
  critical: 'error',
  high: 'error',
  medium: 'warning',
  unknown: 'warning',
  low: 'note',
};
const MAX_MESSAGE_LENGTH = 240;

function severityOf({ securitySeverity: score, level, isSecret }: SarifResult): Severity {
  if (score !== undefined) return SCORES.find(([, least]) => score >= least)?.[0] ?? 'low';
  return level === 'error' || isSecret ? 'high' : level === 'warning' ? 'medium' : 'low';
}

/** A log that was written on another machine has other folders above the root. */
function placeOf(written: string, root: string, has: (path: string) => boolean): string | undefined {
  const parts = ((isAbsolute(written) ? pathWithin(root, written) : undefined) ?? written)
    .replaceAll('\\', '/')
    .replace(/^\.\//, '')
    .split('/');
  const tails = parts.map((_, at) => parts.slice(at).join('/'));
  return (isAbsolute(written) ? tails : tails.slice(0, 1)).find(has);
}

/** `name` is for messages. Throws `InputError` for a text that is not SARIF. */
export function importSarif(name: string, text: string, project: Project, snapshot: Snapshot): Imported {
  const { entries, config } = project.view();
  const [has, rules] = [(path: string): boolean => entries.has(path), createFileRules(config)];
  let log;
  try {
    log = readSarif(text, has);
  } catch (error) {
    throw new InputError('bad_report', `${name}: ${(error as Error).message}`);
  }
  let unplaced = 0;
  const findings = log.results.flatMap((result) => {
    const path = result.path === undefined ? undefined : placeOf(result.path, project.root, has);
    if (path === undefined) unplaced++;
    if (
      path === undefined ||
      snapshot.files.get(path)?.info.isGenerated ||
      Object.values(rules.labelsOf(path)).includes(true)
    )
      return [];
    const message = withoutSecrets(result.message).replace(/\s+/g, ' ').slice(0, MAX_MESSAGE_LENGTH);
    const { rule = result.tool, line = 1, tool } = result;
    return withOwner(snapshot, { rule, severity: severityOf(result), path, line, message, trace: [], tool });
  });
  const problems = [
    ...log.failures.slice(0, 3).map(({ message }) => message.slice(0, MAX_MESSAGE_LENGTH)),
    ...(unplaced > 0 ? [`${unplaced} of its results name no file of this repository`] : []),
  ];
  return { findings, problems: problems.map((problem) => `${name}: ${problem}`) };
}

function locationOf(path: string, line: number): object {
  const uri = path.split('/').map(encodeURIComponent).join('/');
  return { physicalLocation: { artifactLocation: { uri, uriBaseId: '%SRCROOT%' }, region: { startLine: line } } };
}

/** `gaps` say what was not looked at. */
export function sarifOf({ findings, vulnerabilities }: Assessment, gaps: readonly string[], version: string): object {
  const rules = new Map<string, object>();
  const repeats = new Map<string, number>();
  const resultOf = (
    id: string,
    severity: Severity | 'unknown',
    text: string,
    identity: string,
    suppression: Suppression | undefined,
  ): object => {
    const [rule, score] = [ruleWithId(id), SCORES.find(([each]) => each === severity)?.[2]];
    const help = rule && {
      shortDescription: { text: rule.title },
      fullDescription: { text: rule.why },
      help: { text: rule.fix },
    };
    const tags = ['security', ...(rule ? [`external/cwe/cwe-${rule.cwe}`] : [])];
    // GitHub rates every result by its rule's score, and by its level where the rule has none.
    const isUniform = (): boolean => findings.every((each) => each.rule !== id || each.severity === severity);
    if (!rules.has(id))
      rules.set(id, { id, ...help, properties: { tags, 'security-severity': isUniform() ? score : undefined } });
    repeats.set(identity, (repeats.get(identity) ?? 0) + 1);
    return {
      ruleId: id,
      level: LEVELS[severity],
      message: { text },
      partialFingerprints: {
        'sextant/v1': sha256Of(`${identity} ${repeats.get(identity)}`, 32),
      },
      properties: { 'security-severity': score },
      suppressions: suppression && [
        { kind: 'external', justification: `${suppression.reason} (until ${suppression.expires})` },
      ],
    };
  };
  const results = [
    ...findings.map(({ rule, severity, message, path, line, symbol, trace, suppression }) => ({
      ...resultOf(rule, severity, message, `${rule} ${path} ${symbol?.qualifiedName}`, suppression),
      locations: [locationOf(path, line)],
      codeFlows:
        trace.length === 0
          ? undefined
          : [
              {
                threadFlows: [
                  {
                    locations: trace.map((step) => ({
                      location: { ...locationOf(step.path, step.line), message: { text: step.text } },
                    })),
                  },
                ],
              },
            ],
    })),
    ...vulnerabilities.map(({ id, severity, summary, dependency: { name, version: own, file }, suppression }) => ({
      ...resultOf(id, severity, `${name} ${own}: ${summary}`, `${id} ${file} ${name}`, suppression),
      locations: [locationOf(file, 1)],
    })),
  ];
  const invocation = {
    executionSuccessful: true,
    toolExecutionNotifications: gaps.map((text) => ({ level: 'warning', message: { text } })),
  };
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Sextant', version, rules: [...rules.values()] } },
        invocations: [invocation],
        results,
      },
    ],
  };
}
