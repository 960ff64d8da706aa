import { breakageOf, type Breakage } from '../../analysis/broken/breakage.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { choice, integer, SECTIONS, SUBJECT } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';
import type { Part } from '../../toolkit/report.js';
import { findSymbol, type Subject } from '../../toolkit/symbol-lookup.js';
import { headerOf } from '../../toolkit/rows/symbol-rows.js';
import { calleesOfSubject } from './lists/callees.js';
import { callersOfSubject } from './lists/callers.js';
import { POSSIBLE_PREVIEW, possiblePreviewFor } from './lists/possible.js';

const MAX_DEPTH = 4;

function callerParts(snapshot: Snapshot, subject: Subject, depth: number, breakage: Breakage): Part[] {
  const { nearest, deeper, tests, values, possible, notices } = callersOfSubject(snapshot, subject, depth, breakage);
  return [
    { name: 'callers', sections: [...nearest, ...deeper, ...tests] },
    { name: 'values', sections: [values], preview: POSSIBLE_PREVIEW },
    { name: 'possible', sections: possible, preview: possiblePreviewFor(subject.symbol) },
    ...notices,
  ];
}

function calleeParts(snapshot: Snapshot, subject: Subject, depth: number, breakage: Breakage): Part[] {
  const { resolved, broken, unresolved, notices } = calleesOfSubject(snapshot, subject, depth, breakage);
  return [
    { name: 'callees', sections: resolved },
    ...(broken.count > 0 ? [{ name: 'broken_calls', sections: [broken] }] : []),
    { name: 'unresolved', sections: [unresolved], preview: POSSIBLE_PREVIEW },
    ...notices,
  ];
}

export const getCallGraph = defineTool({
  name: 'get_call_graph',
  toolset: 'core',
  title: 'Callers and callees',
  description:
    'Who calls a symbol, with each line of code, and what it calls, through interfaces and overrides. Use instead of grep to trace flow or impact. Tests and uncertain sites are listed apart.',
  input: {
    ...SUBJECT,
    direction: choice(['callers', 'callees', 'both']).optional().describe('Default both'),
    depth: integer(1, MAX_DEPTH).optional().describe(`1 (default) to ${MAX_DEPTH}`),
    ...SECTIONS,
  },
  async report({ symbol, file, direction = 'both', depth = 1 }, { snapshot }) {
    const subject = findSymbol(snapshot, symbol, file);
    const breakage = await breakageOf(snapshot);
    const header = headerOf(subject);
    if (subject.symbol.kind === 'module' && direction !== 'callees') {
      const note = 'a file is imported, not called; find_references lists its importers';
      return [...header, { note }, ...calleeParts(snapshot, subject, depth, breakage)];
    }
    return [
      ...header,
      ...(direction === 'callees' ? [] : callerParts(snapshot, subject, depth, breakage)),
      ...(direction === 'callers' ? [] : calleeParts(snapshot, subject, depth, breakage)),
    ];
  },
});
