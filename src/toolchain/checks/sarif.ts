/** Reads SARIF 2.1. Invariant: of a result about a secret, no text that the tool made from the file is kept. */
import { fileURLToPath } from 'node:url';
import * as z from 'zod';

export interface SarifResult {
  readonly tool: string;
  readonly rule: string | undefined;
  readonly level: 'error' | 'warning' | 'note' | 'none';
  readonly message: string;
  /** Absolute, or from the folder that the tool ran in. */
  readonly path: string | undefined;
  readonly line: number | undefined;
  readonly column: number | undefined;
  readonly endLine: number | undefined;
  readonly tags: readonly string[];
  /** From 0 to 10, as in CVSS. */
  readonly securitySeverity: number | undefined;
  readonly helpUri: string | undefined;
  readonly isSecret: boolean;
}

export interface SarifNotice {
  readonly path?: string | undefined;
  readonly message: string;
}

export interface SarifLog {
  /** Without those that passed, are suppressed, or are gone since a baseline. */
  readonly results: readonly SarifResult[];
  /** What a tool says that it could not do, for one file or for all. */
  readonly failures: readonly SarifNotice[];
  /** What it warns of about its own run. */
  readonly warnings: readonly SarifNotice[];
}

export const SECRET_MESSAGE = 'A secret is written here. Remove it, and replace it if it was ever shared.';
const SECRET_TOOLS = /gitleaks|trufflehog|detect-secrets|ggshield|secretlint/i;
// The CWEs are those of hard-coded passwords, keys and credentials.
const SECRET_TAGS = /^secrets?$|\bcwe-(?:259|321|798)\b/i;
const SECRET_RULES = /(?:^|\.)secrets\.|hard-?_?coded[-_. ]?(?:secret|password|credential|token|key)|^[SB]10[567]$/i;

const Level = z.enum(['error', 'warning', 'note', 'none']);
const Properties = z.object({
  tags: z.array(z.string()).nullish(),
  'security-severity': z.union([z.string(), z.number()]).nullish(),
});
const Message = z.object({
  text: z.string().nullish(),
  id: z.string().nullish(),
  arguments: z.array(z.string()).nullish(),
});
const Artifact = z.object({ uri: z.string().nullish(), uriBaseId: z.string().nullish(), index: z.number().nullish() });
const Region = z.object({
  startLine: z.number().nullish(),
  startColumn: z.number().nullish(),
  endLine: z.number().nullish(),
});
const Locations = z.array(
  z.object({
    physicalLocation: z.object({ artifactLocation: Artifact.nullish(), region: Region.nullish() }).nullish(),
  }),
);
const Rule = z.object({
  id: z.string(),
  helpUri: z.string().nullish(),
  shortDescription: Message.nullish(),
  messageStrings: z.record(z.string(), Message).nullish(),
  defaultConfiguration: z.object({ level: Level.nullish() }).nullish(),
  properties: Properties.nullish(),
});
const Result = z.object({
  ruleId: z.string().nullish(),
  ruleIndex: z.number().nullish(),
  rule: z.object({ id: z.string().nullish() }).nullish(),
  kind: z.string().nullish(),
  level: Level.nullish(),
  message: Message,
  locations: Locations.nullish(),
  baselineState: z.string().nullish(),
  suppressions: z.array(z.object({ status: z.string().nullish() })).nullish(),
  properties: Properties.nullish(),
});
const Notifications = z.array(z.object({ level: Level.nullish(), message: Message, locations: Locations.nullish() }));
const Component = z.object({ name: z.string(), rules: z.array(Rule).nullish() });
const Run = z.object({
  tool: z.object({ driver: Component, extensions: z.array(Component).nullish() }),
  results: z.array(Result).nullish(),
  artifacts: z.array(z.object({ location: Artifact.nullish() })).nullish(),
  originalUriBaseIds: z.record(z.string(), Artifact).nullish(),
  invocations: z
    .array(
      z.object({
        executionSuccessful: z.boolean().nullish(),
        toolExecutionNotifications: Notifications.nullish(),
        toolConfigurationNotifications: Notifications.nullish(),
      }),
    )
    .nullish(),
});
const Log = z.object({ version: z.string().startsWith('2.'), runs: z.array(Run).min(1) });
type Exists = (path: string) => boolean;
type Run = z.infer<typeof Run>;
type Result = z.infer<typeof Result>;
type Rule = z.infer<typeof Rule>;

function pathOf(run: Run, locations: Result['locations'], exists: Exists): string | undefined {
  const given = locations?.[0]?.physicalLocation?.artifactLocation;
  let artifact = given?.uri ? given : run.artifacts?.[given?.index ?? -1]?.location;
  let uri = artifact?.uri;
  if (!uri) return undefined;
  const seen = new Set<string>();
  while (artifact?.uriBaseId && !seen.has(artifact.uriBaseId) && !/^(?:file:|\/)/.test(uri)) {
    seen.add(artifact.uriBaseId);
    artifact = run.originalUriBaseIds?.[artifact.uriBaseId];
    if (artifact?.uri) uri = artifact.uri.replace(/\/?$/, '/') + uri;
  }
  // Some tools write a plain path, percent signs and all.
  if (uri.includes('%') && exists(uri)) return uri;
  try {
    return uri.startsWith('file:')
      ? fileURLToPath(uri.replaceAll(/[#?]/g, encodeURIComponent))
      : decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

function textOf({ text, id, arguments: values }: Result['message'], rule?: Rule): string {
  const template = text ?? rule?.messageStrings?.[id ?? '']?.text ?? rule?.shortDescription?.text ?? rule?.id ?? '';
  return (values ? template.replaceAll(/\{(\d+)\}/g, (all, at) => values[Number(at)] ?? all) : template).trim();
}

function stands({ kind, baselineState, suppressions }: Result): boolean {
  const isSuppressed = suppressions?.some(({ status }) => (status ?? 'accepted') === 'accepted');
  return !isSuppressed && baselineState !== 'absent' && kind !== 'pass' && kind !== 'notApplicable';
}

function resultsOf(run: Run, exists: Exists): SarifResult[] {
  const { driver, extensions } = run.tool;
  const rules = new Map(
    [driver, ...(extensions ?? [])].flatMap((part) => part.rules ?? []).map((rule) => [rule.id, rule]),
  );
  return (run.results ?? []).filter(stands).map((result) => {
    const id = result.ruleId ?? result.rule?.id ?? driver.rules?.[result.ruleIndex ?? -1]?.id;
    const rule = rules.get(id ?? '');
    const region = result.locations?.[0]?.physicalLocation?.region;
    const tags = [...(rule?.properties?.tags ?? []), ...(result.properties?.tags ?? [])];
    const score = Number.parseFloat(
      String(result.properties?.['security-severity'] ?? rule?.properties?.['security-severity']),
    );
    const isSecret =
      SECRET_TOOLS.test(driver.name) || SECRET_RULES.test(id ?? '') || tags.some((tag) => SECRET_TAGS.test(tag));
    const isFailure = (result.kind ?? 'fail') === 'fail';
    return {
      tool: driver.name,
      rule: id,
      level: result.level ?? (isFailure ? (rule?.defaultConfiguration?.level ?? 'warning') : 'none'),
      message: isSecret ? SECRET_MESSAGE : textOf(result.message, rule),
      path: pathOf(run, result.locations, exists),
      line: region?.startLine || undefined,
      column: region?.startColumn || undefined,
      endLine: region?.endLine || undefined,
      tags,
      securitySeverity: Number.isNaN(score) ? undefined : score,
      helpUri: rule?.helpUri ?? undefined,
      isSecret,
    };
  });
}

function noticesOf(run: Run, wanted: 'error' | 'warning', exists: Exists): SarifNotice[] {
  const notifications = (run.invocations ?? [])
    .flatMap((call) => [...(call.toolConfigurationNotifications ?? []), ...(call.toolExecutionNotifications ?? [])])
    .filter(({ level }) => (level ?? 'warning') === wanted);
  // The lines after the first tend to quote the file.
  return notifications.map(({ message, locations }) => ({
    path: pathOf(run, locations, exists),
    message: textOf(message).replace(/\n.*/s, ''),
  }));
}

function failuresOf(run: Run, exists: Exists): SarifNotice[] {
  const failures = noticesOf(run, 'error', exists);
  // An empty list means that nothing was found, and none at all that nothing was looked for.
  const hasFailed = !run.results || run.invocations?.some(({ executionSuccessful }) => executionSuccessful === false);
  return hasFailed && failures.length === 0 ? [{ message: `${run.tool.driver.name} did not finish` }] : failures;
}

/** `exists` tells a plain path from a URI. What it throws quotes nothing of the text. */
export function readSarif(text: string, exists: Exists = () => false): SarifLog {
  let json: unknown;
  try {
    json = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    throw new Error('This is not SARIF: it is not JSON.');
  }
  const { data, error } = Log.safeParse(json);
  if (!data) throw new Error(`This is not SARIF 2.1: see \`${error.issues[0]?.path.join('.')}\`.`);
  return {
    results: data.runs.flatMap((run) => resultsOf(run, exists)),
    failures: data.runs.flatMap((run) => failuresOf(run, exists)),
    warnings: data.runs.flatMap((run) => noticesOf(run, 'warning', exists)),
  };
}
