/** What `get_symbol_context` says of risk and churn. */
import { churnOf, DEFAULT_DAYS } from '../../../analysis/history/churn.js';
import type { History } from '../../../analysis/history/model.js';
import { riskOf } from '../../../analysis/risk/risk.js';
import type { CodeSymbol, FileInfo } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { historyNotices } from '../../../toolkit/history-notices.js';
import { detail, type Part } from '../../../toolkit/report.js';
import { churnData, churnText, dayOf, windowData, windowText } from './wording.js';

function churnLines(history: History, { path }: FileInfo): Part[] {
  if (history.state !== 'complete') return historyNotices(history);
  const churn = churnOf(history).get(path);
  const last = churn ? `, last on ${dayOf(churn.last)}` : '';
  const text = `churn of the file in ${windowText(history, DEFAULT_DAYS)}: ${churnText(churn)}${last}`;
  const data = { churn: { ...windowData(history, DEFAULT_DAYS), ...churnData(churn) } };
  return [detail(text, data), ...historyNotices(history)];
}

/** A file has no score, only its churn in the full form. */
export function riskParts(snapshot: Snapshot, history: History, symbol: CodeSymbol, isFull: boolean): Part[] {
  if (symbol.kind === 'module') return isFull ? churnLines(history, symbol.file) : [];
  const risk = riskOf(snapshot, symbol, history);
  const reasons = risk.reasons.map(({ text }) => text).join(', ');
  const line = detail(`risk: ${risk.level}, ${risk.score}/100${reasons === '' ? '' : ` (${reasons})`}`, { risk });
  if (isFull) return [line, ...churnLines(history, symbol.file)];
  // The cap lies beyond the year that a score looks at, in all but the busiest projects.
  return [line, ...(history.isCapped ? [] : historyNotices(history))];
}
