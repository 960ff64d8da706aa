import { churnOf, DEFAULT_DAYS } from '../../../analysis/history/churn.js';
import { wholeHistory } from '../../../analysis/history/history.js';
import { MAX_FOCUSED_FILES } from '../../../analysis/history/model.js';
import { hotspotsAmong, type Hotspot } from '../../../analysis/risk/hotspots.js';
import { MAX_TEST_STEPS } from '../../../analysis/risk/reach.js';
import { allFiles, findFiles } from '../../../toolkit/file-lookup.js';
import { historyNotices } from '../../../toolkit/history-notices.js';
import { section, type Part, type Row } from '../../../toolkit/report.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { counted } from '../../../toolkit/wording.js';
import { churnData, churnText, windowData, windowText, withoutHistory } from './wording.js';

const DEFAULT_ROWS = 15;

function testsText({ tests, testReach }: Hotspot): string {
  if (tests > 0) return counted(tests, 'test file');
  if (testReach === 'none') return `no test within ${MAX_TEST_STEPS} files`;
  return testReach === 'unknown' ? 'no direct test' : `nearest test ${testReach} files away`;
}

function rowOf(hotspot: Hotspot): Row {
  const { file, score, churn, lines, fanIn, tests, testReach } = hotspot;
  const reasons = [churnText(churn), counted(lines, 'line'), `used by ${counted(fanIn, 'file')}`, testsText(hotspot)];
  return {
    text: `${String(score).padStart(3)} ${file.path}  ${reasons.join(', ')}`,
    data: {
      file: file.path,
      score,
      ...churnData(churn),
      lines,
      fan_in: fanIn,
      test_files: tests,
      test_reach: testReach,
    },
  };
}

export async function hotspotsReport(
  path: string | undefined,
  asked: number | undefined,
  { snapshot, project, wait }: ToolContext,
): Promise<Part[]> {
  const days = asked ?? DEFAULT_DAYS;
  const files = path === undefined ? allFiles(snapshot) : findFiles(snapshot, path);
  const history = await wait((report) => wholeHistory(project, report));
  if (history.state !== 'complete') return withoutHistory(history);
  const { ranked, changedFiles } = hotspotsAmong(snapshot, files, churnOf(history, days));
  const among = `${ranked.length < changedFiles ? `the top ${ranked.length} of ` : ''}${counted(changedFiles, 'source file')}`;
  const heading = `hotspots: ${among} changed in ${windowText(history, days)}; the first scores 100`;
  const none = `no hotspots: no source file changed in ${windowText(history, days)} (tests, generated files and commits of over ${MAX_FOCUSED_FILES} files do not count)`;
  return [
    { text: '', data: { ...windowData(history, days), changed_files: changedFiles } },
    { name: 'hotspots', sections: [section('hotspots', heading, ranked, rowOf, none)], defaultLimit: DEFAULT_ROWS },
    ...historyNotices(history),
  ];
}
