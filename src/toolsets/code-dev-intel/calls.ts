/** The answers of `findCallers` and `findCallees`. */
import { walkCalls } from '../../graph/call-walk.js';
import type { SitePlace } from '../../graph/model.js';
import type { Data } from '../../toolkit/report.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { getCallGraph } from '../core/get-call-graph.js';
import { doubtsOf, noticesOf, rowsOf, type Place } from './findings.js';
import { listOfRows, type Reply } from './reply.js';
import { askAbout, type SymbolInFile } from './subject.js';

/** The name that is called, as it is written. */
function rangeOf({ source, line, column, name }: SitePlace): Data {
  const end = column + name.length;
  return { filePath: source.file.path, startLine: line, startColumn: column, endLine: line, endColumn: end };
}

function placeOf({ source, line, column }: SitePlace): Place {
  return { file: source.file.path, line, column };
}

export async function callers(question: SymbolInFile, context: ToolContext): Promise<Reply> {
  const { fields, subject, parts } = await askAbout(question, context, getCallGraph, { direction: 'callers' });
  const { steps } = walkCalls(context.snapshot, subject?.declarations ?? [], 'callers', 1);
  const certain = steps.filter(({ edge, evidence }) => evidence !== 'inferred' && edge.kind !== 'may_call');
  const sites = new Map(certain.map((step) => [JSON.stringify(placeOf(step.edge)), step]));
  const rows = [...sites.values()].map(({ caller, edge, route }) => ({
    callerSymbol: caller.kind === 'module' ? caller.file.path : caller.name,
    ...(caller.container !== '' && { containerName: caller.container }),
    ...rangeOf(edge),
    ...(route === 'dispatch' && { via: edge.target.id }),
  }));
  const throughValues = steps
    .filter(({ edge, evidence }) => evidence !== 'inferred' && edge.kind === 'may_call')
    .map(({ edge, evidence }) => ({ ...placeOf(edge), evidence }));
  const handedOn = rowsOf(parts, 'value_uses').map((row) => ({ ...row, reason: 'used-as-value' }));
  const possible = [...throughValues, ...rowsOf(parts, 'possible_callers'), ...handedOn];
  return {
    fields: { ...fields, count: rows.length },
    lists: [listOfRows('callers', rows), ...doubtsOf(parts, possible)],
    notices: noticesOf(parts),
  };
}

export async function callees(question: SymbolInFile, context: ToolContext): Promise<Reply> {
  const { fields, subject, parts } = await askAbout(question, context, getCallGraph, { direction: 'callees' });
  const { steps } = walkCalls(context.snapshot, subject?.declarations ?? [], 'callees', 1);
  const isCertain = ({ edge, route, evidence }: (typeof steps)[number]): boolean =>
    evidence !== 'inferred' && route !== 'dispatch' && edge.kind !== 'may_call';
  const rows = steps.filter(isCertain).map(({ callee, edge }) => ({
    calleeSymbol: callee.name,
    ...(callee.container !== '' && { containerName: callee.container }),
    ...rangeOf(edge),
    declarationFilePath: callee.file.path,
    declarationLine: callee.line,
  }));
  const uncertain = steps
    .filter((step) => !isCertain(step))
    .map(({ callee, edge, route, evidence }) => ({
      ...placeOf(edge),
      id: callee.id,
      reason: route === 'dispatch' ? 'override' : evidence,
    }));
  return {
    fields: { ...fields, count: rows.length },
    lists: [listOfRows('callees', rows), ...doubtsOf(parts, [...uncertain, ...rowsOf(parts, 'unresolved_calls')])],
    notices: noticesOf(parts),
  };
}
