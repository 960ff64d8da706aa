import { findCallPath, type PathSearch } from '../../graph/call-path.js';
import { unresolvedCallsIn } from '../../graph/call-walk.js';
import type { CallStep } from '../../graph/calls.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { PAGING, text } from '../../toolkit/arguments.js';
import { partialNotices } from '../../toolkit/blind-spots.js';
import { defineTool } from '../../toolkit/define-tool.js';
import { section, type Notice, type Row } from '../../toolkit/report.js';
import { siteText } from '../../toolkit/rows/site-rows.js';
import { findSymbol } from '../../toolkit/symbol-lookup.js';
import { headerOf, labelOf } from '../../toolkit/rows/symbol-rows.js';
import { counted, tagsOf } from '../../toolkit/wording.js';
import { marksOf, stepData } from '../core/lists/callers.js';

function stepRow(snapshot: Snapshot, step: CallStep): Row {
  const { edge, caller, callee } = step;
  const { path } = edge.source.file;
  const line = siteText(snapshot, edge);
  const marks = edge.kind === 'references' ? ['passed as a value'] : marksOf(step);
  return {
    text: `${labelOf(caller)} -> ${labelOf(callee)}${tagsOf(marks)}\n  ${path}:${edge.line}: ${line}`,
    data: {
      caller: caller.id,
      callee: callee.id,
      file: path,
      line: edge.line,
      text: line,
      use: edge.kind,
      ...stepData(step),
    },
  };
}

/** Why a path might exist though none was found. */
function doubtsOf(snapshot: Snapshot, { followed, isCapped }: PathSearch): Notice[] {
  const unresolved = followed.reduce((sum, symbol) => sum + unresolvedCallsIn(snapshot, symbol).length, 0);
  const notices = partialNotices(
    followed.map(({ file }) => file),
    'calls there may be missing',
  );
  if (isCapped) notices.push({ state: 'truncated', note: 'the search reached its limit; start nearer to the target' });
  if (unresolved > 0)
    notices.push({ state: 'unconfirmed', note: `${counted(unresolved, 'call')} on the way could not be followed` });
  return notices;
}

export const findPath = defineTool({
  name: 'find_path',
  toolset: 'navigate',
  title: 'Trace a call path',
  description:
    'The shortest chain of calls from one symbol to another, with the line of each call, through interfaces and overrides. Use instead of reading file after file to learn how one reaches the other. A class stands for its methods.',
  input: {
    from: text().describe('The caller: name, Class.method, file:name or id'),
    to: text().describe('The symbol to reach'),
    ...PAGING,
  },
  subjectArguments: ['from', 'to'],
  report(args, { snapshot }) {
    const from = findSymbol(snapshot, args.from);
    const to = findSymbol(snapshot, args.to);
    const search = findCallPath(snapshot, from.declarations, to.declarations);
    const { steps = [], followed } = search;
    const none = `no call path found among the ${counted(followed.length, 'symbol')} that the first reaches`;
    const path = section(
      'path',
      `path: ${counted(steps.length, 'call')}`,
      steps,
      (step) => stepRow(snapshot, step),
      none,
    );
    const isGuess = steps.some(({ evidence }) => evidence === 'inferred');
    const guess: Notice = { state: 'unconfirmed', note: 'no chain of certain calls was found; check the marked steps' };
    return [
      ...headerOf(from, 'from'),
      ...headerOf(to, 'to'),
      { text: '', data: { found: steps.length > 0 } },
      { name: 'path', sections: [path] },
      ...(steps.length === 0 ? doubtsOf(snapshot, search) : isGuess ? [guess] : []),
    ];
  },
});
