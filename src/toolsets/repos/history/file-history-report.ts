import { Checkout } from '../../../analysis/history/checkout.js';
import { churnAmong, commitsWithin, DEFAULT_DAYS } from '../../../analysis/history/churn.js';
import { commitsOfFile, commitsOfFolder } from '../../../analysis/history/co-change.js';
import { wholeHistory, type Commit, type History } from '../../../analysis/history/history.js';
import { lineCountsOf, type LineCount } from '../../../analysis/history/line-counts.js';
import { symbolCommits } from '../../../analysis/history/symbol-commits.js';
import { historyNotices } from '../../../toolkit/history-notices.js';
import { detail, type Fact, type Notice, type Part } from '../../../toolkit/report.js';
import { headerOf } from '../../../toolkit/rows/symbol-rows.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { counted } from '../../../toolkit/wording.js';
import { GitError } from '../../../workspace/git.js';
import { isWithin } from '../../../workspace/paths.js';
import { authorsSection, coChangeSection, commitsSection, filesSection, renamesSection } from './history-sections.js';
import { kindAt, pathSubject, symbolSubject, type HistorySubject } from './subject.js';
import { churnData, churnText, dayOf, windowData, windowText, withoutHistory } from './wording.js';

export interface HistoryQuestion {
  readonly file?: string | undefined;
  readonly symbol?: string | undefined;
  readonly days?: number | undefined;
  readonly section?: string | undefined;
  readonly offset?: number | undefined;
  readonly limit?: number | undefined;
}

const COMMIT_ROWS = 10;
// More rows than the largest budget holds.
const MAX_COUNTED_COMMITS = 1000;

type LineCounts = ReadonlyMap<string, LineCount>;

/** What git cannot tell costs the answer one part, which it names. */
async function orNotice<Result>(work: Promise<Result>, loss: string, notices: Notice[]): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    notices.push({ state: 'unavailable', note: `${loss}: ${error.message}` });
    return undefined;
  }
}

function shownOf(commits: readonly Commit[], { section, offset = 0, limit }: HistoryQuestion): readonly Commit[] {
  if (section !== undefined && section !== 'commits') return [];
  return commits.slice(offset, offset + Math.min(limit ?? COMMIT_ROWS, MAX_COUNTED_COMMITS));
}

function header({ path, isFolder, symbol }: HistorySubject): Part[] {
  if (symbol) return headerOf(symbol);
  return [isFolder ? { text: `${path || '.'}/`, data: { folder: path || '.' } } : { text: path, data: { file: path } }];
}

function churnFact(history: History, commits: readonly Commit[], days: number): Fact {
  const recent = commitsWithin(history, days, commits);
  const [churn, bulk] = [churnAmong(recent), recent.filter(({ isBulk }) => isBulk).length];
  const apart = bulk > 0 ? `, apart from ${counted(bulk, 'bulk commit')}` : '';
  const data = { churn: { ...windowData(history, days), ...churnData(churn), bulk_commits: bulk } };
  return detail(`churn in ${windowText(history, days)}: ${churnText(churn)}${apart}`, data);
}

function commitsHeading(history: History, commits: readonly Commit[], days: number | undefined): string {
  const oldest = commits.at(-1);
  if (oldest) return `commits: ${commits.length} since ${dayOf(oldest.time)}, newest first`;
  if (days !== undefined) return `no commits in ${windowText(history, days)}`;
  return history.isShallow || history.isCapped ? 'no commits in the history that was read' : 'not committed yet';
}

export async function fileHistoryReport(question: HistoryQuestion, context: ToolContext): Promise<Part[]> {
  const { snapshot, project, wait } = context;
  const { file, symbol, days } = question;
  const named = symbol === undefined ? undefined : symbolSubject(snapshot, symbol, file);
  const history = await wait((report) => wholeHistory(project, report));
  const subject = named ?? pathSubject(snapshot, history, file ?? '');
  const checkout = Checkout.around(project.root, project.signal);
  if (history.state !== 'complete' || !checkout) return [...header(subject), ...withoutHistory(history)];

  const { path, isFolder } = subject;
  const isOwn = (each: string): boolean => (isFolder ? isWithin(each, path) : each === path);
  const ofPath = isFolder ? commitsOfFolder(history, path) : commitsOfFile(history, path);
  const notices = [...subject.notices];
  const declarations = subject.symbol?.declarations;
  const loss = "these are the commits of the whole file, since the symbol's lines could not be traced";
  const traced =
    declarations &&
    (await wait(() => orNotice(symbolCommits(checkout, history, snapshot, declarations), loss, notices)));
  const all = traced ? history.commits.filter(({ id }) => traced.has(id)) : ofPath;
  const commits = days === undefined ? all : commitsWithin(history, days, all);

  let counts: LineCounts | undefined = traced;
  if (history.isPartial) notices.push({ note: 'partial clone: no line counts, and only exact renames are followed' });
  else
    counts ??= await wait(() =>
      orNotice(lineCountsOf(checkout, shownOf(commits, question), isOwn), 'no line counts', notices),
    );

  const exists = (each: string): boolean => kindAt(snapshot, each) === 'file';
  const heading = commitsHeading(history, commits, days);
  const renames = renamesSection(days === undefined ? ofPath : commitsWithin(history, days, ofPath), isOwn);
  const files = isFolder ? filesSection(commits, (each) => isOwn(each) && exists(each)) : undefined;
  return [
    ...header(subject),
    ...(all.length > 0 ? [churnFact(history, all, days ?? DEFAULT_DAYS)] : []),
    { name: 'commits', sections: [commitsSection(heading, commits, counts)], defaultLimit: COMMIT_ROWS, share: 2 },
    { name: 'authors', sections: [authorsSection(commits)], preview: 5 },
    ...(files ? [{ name: 'files', sections: [files], preview: 8 }] : []),
    { name: 'co_changes', sections: [coChangeSection(commits, (each) => !isOwn(each) && exists(each))], preview: 8 },
    { name: 'renames', sections: [renames], preview: 4 },
    ...notices,
    ...historyNotices(history),
  ];
}
