/** The known security findings in the files that a brief is about. */
import { isAtLeast } from '../../../analysis/security/assessment.js';
import { codeFindingsIn, sourceSecretsIn } from '../../../analysis/security/findings.js';
import { SEVERITIES } from '../../../analysis/security/model.js';
import { Suppressions } from '../../../analysis/security/suppressions.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { codeSpan } from './brief-layout.js';

export async function findingLines(
  paths: readonly string[],
  { project, snapshot, wait }: ToolContext,
): Promise<string[]> {
  const { findings } = await wait(() => codeFindingsIn(snapshot, paths, project.signal));
  const suppressions = await Suppressions.of(project);
  return [...findings, ...sourceSecretsIn(snapshot, paths)]
    .filter(
      ({ severity, rule, path, symbol }) =>
        isAtLeast(severity, 'medium') && !suppressions.covering({ ids: [rule], path, symbol: symbol?.qualifiedName }),
    )
    .sort((a, b) => SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity))
    .map(({ severity, rule, path, line }) => `${codeSpan(`${path}:${line}`)} ${severity} ${rule}`);
}
