/** `security_delta` and `sensitive_touched`, for the review of a change. */
import type { Change } from '../../../../analysis/change/model.js';
import { securityDeltaOf, type SecurityDelta } from '../../../../analysis/security/delta.js';
import type { OwnedFinding } from '../../../../analysis/security/findings.js';
import { SEVERITIES } from '../../../../analysis/security/model.js';
import { detail, section, type Listing, type Part } from '../../../../toolkit/report.js';
import { findingData, findingText, severityCounts, severityText } from '../../../../toolkit/rows/security-rows.js';
import { labelOf, placeOf } from '../../../../toolkit/rows/symbol-rows.js';
import type { ToolContext } from '../../../../toolkit/tool.js';
import { someOf } from '../../../../toolkit/wording.js';

const PREVIEW = 5;

function listingOf(name: string, title: string, findings: readonly OwnedFinding[], share: number): Listing[] {
  const sorted = findings.toSorted((a, b) => SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity));
  const rows = section(name, `${title}: ${findings.length}`, sorted, (each) => ({
    text: `  ${findingText(each)}`,
    data: findingData(each),
  }));
  return findings.length > 0 ? [{ name, sections: [rows], preview: 2 * PREVIEW, share }] : [];
}

export async function securityParts(
  { project, wait }: ToolContext,
  change: Change,
): Promise<{ delta: SecurityDelta; parts: Part[] }> {
  const delta = await wait(() => securityDeltaOf(project, change));
  const { introduced, fixed, unchanged, touched, incomplete } = delta;
  const hasNews = introduced.length + fixed.length > 0;
  const summary = {
    introduced: severityCounts(introduced),
    fixed: severityCounts(fixed),
    unchanged,
    base: change.label.slice(0, 200),
  };
  const sensitive = section(
    'sensitive_touched',
    `sensitive code touched: ${touched.length}`,
    touched,
    ({ symbol, operations }) => {
      const calls = [...new Set(operations.map(({ kind, call }) => `${kind}: ${call}`))].slice(0, PREVIEW);
      return {
        text: `  ${labelOf(symbol)}  ${placeOf(symbol)}  ${calls.join(', ')}`,
        data: { id: symbol.id, operations: calls },
      };
    },
  );
  const parts: Part[] = [
    detail(hasNews ? `security: introduced ${severityText(introduced)}; fixed ${severityText(fixed)}` : '', {
      security_delta: summary,
    }),
    ...listingOf('security_introduced', 'new security findings', introduced, 4),
    ...listingOf('security_fixed', 'security findings fixed', fixed, 1),
    ...(touched.length > 0 ? [{ name: 'sensitive_touched', sections: [sensitive], preview: PREVIEW }] : []),
    ...(incomplete.length > 0
      ? [{ state: 'partial' as const, note: `not analysed in full for security: ${someOf(incomplete, 2)}` }]
      : []),
  ];
  return { delta, parts };
}
