/** The answer of `get_pr_context`, which `sextant review` prints whole. */
import { changeOf } from '../../../../analysis/change/change.js';
import type { ChangeRequest } from '../../../../analysis/change/model.js';
import { withoutIncidentalTopLevels } from '../../../../analysis/change/review/blast-radius.js';
import { companionsOf } from '../../../../analysis/change/review/companions.js';
import { reviewOf, type Review } from '../../../../analysis/change/review/review.js';
import { historySoFar, wholeHistory } from '../../../../analysis/history/history.js';
import type { GivenReports } from '../../../../analysis/runtime/runs.js';
import { brokenNotices } from '../../../../toolkit/rows/broken-rows.js';
import { fitReport } from '../../../../toolkit/budget.js';
import { seriousOf } from '../../../../analysis/security/delta.js';
import { historyNotices } from '../../../../toolkit/history-notices.js';
import { isListing, isNotice, type Fact, type Notice, type Part } from '../../../../toolkit/report.js';
import type { ToolContext } from '../../../../toolkit/tool.js';
import { clipped, counted } from '../../../../toolkit/wording.js';
import { duplicatedChangedParts } from '../../../cleanup/duplicates/copy-parts.js';
import { committedWorkNotices } from '../committed-work.js';
import { measuredParts } from '../measured-parts.js';
import { fileSections, summarizeSymbols, syntaxNotices, type SymbolSummary } from './change-rows.js';
import { dependencyParts } from './dependency-parts.js';
import { securityParts } from './security-parts.js';
import {
  blastRadiusListing,
  brokenListings,
  companionListing,
  riskListing,
  testListing,
  untestedListing,
} from './finding-rows.js';
import { staleDocuments } from './stale-documents.js';

export interface ReviewOptions {
  /** For a person or a gate: waits for the history, reads every document, rates and names every symbol. */
  readonly isThorough?: boolean;
  /** Only from the user's own command line, since they may lie outside the root. */
  readonly reports?: GivenReports;
}

/** What a change brings in, counted. */
export interface Harm {
  /** High and critical findings, and such advisories of shipped dependencies. */
  readonly serious: number;
  readonly licenceConflicts: number;
}

// Each rating searches the graph, and an answer shows only the few highest.
const MAX_RATED = 400;
const MAX_LABEL_LENGTH = 200;

function summaryOf(review: Review, symbols: SymbolSummary, serious: number): Fact {
  const { change, level, broken, blastRadius, selection, exportedUntested } = review;
  const label = clipped(change.label, MAX_LABEL_LENGTH);
  const count = (key: 'direct' | 'indirect'): number =>
    blastRadius.files.reduce((sum, file) => sum + file[key].length, 0);
  const [direct, indirect] = [count('direct'), count('indirect')];
  const testFiles = new Set(selection.tests.map(({ symbol }) => symbol.file)).size;
  const findings = [
    `risk: ${level}`,
    ...(serious > 0 ? [counted(serious, 'serious security finding')] : []),
    counted(broken.length, 'broken reference'),
    `users: ${direct} direct, ${indirect} indirect`,
    testFiles > 0 ? `tests in ${counted(testFiles, 'file')}` : 'no test found',
    `${exportedUntested.length} public untested`,
  ];
  return {
    text:
      change.files.length === 0
        ? `${label}: no change`
        : `${label}: ${counted(change.files.length, 'file')}; ${symbols.text}\n${findings.join('; ')}`,
    data: {
      change: label,
      risk: level,
      summary: {
        files: change.files.length,
        ...symbols.data,
        broken: broken.length,
        direct_users: direct,
        indirect_users: indirect,
        test_files: testFiles,
        exported_untested: exportedUntested.length,
      },
    },
  };
}

function limitNotices({ change, blastRadius, selection, unrated }: Review): Notice[] {
  const capped = [
    ...(blastRadius.isCapped ? ['indirect users'] : []),
    ...(selection.isCapped ? ['distant tests'] : []),
  ];
  const notices: (Notice | false)[] = [
    capped.length > 0 && {
      state: 'truncated',
      note: `the search for ${capped.join(' and ')} reached its limit; there may be more`,
    },
    unrated > 0 && {
      state: 'truncated',
      note: `the risk of the ${counted(unrated, 'least used symbol')} was not rated`,
    },
    change.files.some(({ status }) => status === 'named') && {
      note: 'all of a listed file that has no edits counts as changed',
    },
    !change.isInWorkingTree && { note: 'lines are those after the change, which the working tree does not hold' },
  ];
  return notices.filter((notice) => notice !== false);
}

export async function reviewReport(
  context: ToolContext,
  request: ChangeRequest,
  { isThorough = false, reports }: ReviewOptions = {},
): Promise<{ review: Review; harm: Harm; parts: Part[] }> {
  const { project, snapshot, wait } = context;
  const change = await wait((report) => changeOf(project, snapshot, request, report));
  const history = await (isThorough ? wait((report) => wholeHistory(project, report)) : historySoFar(project));
  const security = await securityParts(context, change);
  const dependencies = await dependencyParts(context, change);
  const serious = seriousOf(security.delta).length + dependencies.serious;
  const rated = reviewOf(change, history, isThorough ? Infinity : MAX_RATED);
  const review: Review = serious > 0 ? { ...rated, level: 'high' } : rated;
  const symbols = summarizeSymbols(change, withoutIncidentalTopLevels(change.symbols), review);
  const { entries } = project.view();
  const tests = review.selection.tests.map(({ symbol }) => symbol);
  const namesARow = isThorough ? Infinity : undefined;
  const parts = [
    summaryOf(review, symbols, serious),
    ...brokenNotices(review.broken),
    ...brokenListings(review),
    ...security.parts,
    ...dependencies.parts,
    { name: 'symbols', share: 3, sections: symbols.sections },
    riskListing(review),
    untestedListing(review),
    blastRadiusListing(review, namesARow),
    testListing(review, namesARow),
    ...(await measuredParts(context, change, tests, reports)),
    companionListing(companionsOf(change, history, (path) => entries.has(path))),
    ...(await duplicatedChangedParts(context, change, isThorough)),
    ...(await staleDocuments(context, review, isThorough)),
    { name: 'files', preview: 20, sections: fileSections(change, change.files) },
    ...syntaxNotices(change, change.files),
    ...limitNotices(review),
    ...committedWorkNotices(context, request, change),
    ...(change.files.length > 0 ? historyNotices(history) : []),
  ];
  return { review, harm: { serious, licenceConflicts: dependencies.licenceConflicts }, parts };
}

/** The counts of many cut lists can fill a small budget by themselves. Then only the summary and the first list stay. */
export function essentialsWithin(parts: readonly Part[], maxTokens: number): readonly Part[] {
  const paging = { maxTokens, section: undefined, offset: 0, limit: undefined };
  const needed = fitReport(parts, paging, 'json').data.needs_max_tokens;
  if (typeof needed !== 'number') return parts;
  const [first, ...others] = parts.filter(isListing).filter(({ sections }) => sections.some(({ count }) => count > 0));
  const note = `no room for ${others.map(({ name }) => name).join(', ')} (section=NAME or max_tokens=${needed} for them)`;
  if (!first || others.length === 0) return parts;
  // A preview makes the list's continuation name it, so that it means the same list in a larger answer.
  const named = { ...first, preview: first.preview ?? first.defaultLimit ?? Infinity };
  return [
    ...parts.slice(0, 1),
    named,
    ...parts.filter(isNotice),
    { state: 'truncated', note },
    { text: '', data: { needs_max_tokens: needed } },
  ];
}
