/** How the findings of a review appear in an answer. */
import type { BrokenSite } from '../../../../analysis/broken/breakage.js';
import { MAX_STEPS, type AffectedFile } from '../../../../analysis/change/review/blast-radius.js';
import type { Companion } from '../../../../analysis/change/review/companions.js';
import type { Review } from '../../../../analysis/change/review/review.js';
import { symbolOf } from '../../../../analysis/change/symbol-changes.js';
import type { SelectedTest } from '../../../../analysis/tests/selection.js';
import { groupedBy } from '../../../../facts/grouping.js';
import type { CodeSymbol } from '../../../../graph/model.js';
import { brokenSection } from '../../../../toolkit/rows/broken-rows.js';
import { section, type Listing, type Row } from '../../../../toolkit/report.js';
import { productionFirst, siteRow, spreadOf } from '../../../../toolkit/rows/site-rows.js';
import { labelOf, placeOf, rangeOf, signedData, symbolData } from '../../../../toolkit/rows/symbol-rows.js';
import { clipped, counted, someOf, tagsOf } from '../../../../toolkit/wording.js';
import { MAX_SIGNATURE_LENGTH, shortLabelOf } from './change-rows.js';

// A row names a few symbols of its file, and counts the rest.
const NAMES_A_ROW = 4;

function overrideListing({ uneditedOverrides: overrides }: Review): Listing {
  const heading = `interfaces and overrides of changed signatures, not edited (check that they agree): ${overrides.length}`;
  const rows = section('unedited_overrides', heading, overrides, ({ symbol, changed, isAbove }) => ({
    group: symbol.file.path,
    text: `${symbol.line} ${labelOf(symbol)} [${isAbove ? 'was implemented by' : 'implemented'} ${labelOf(changed)}]: ${clipped(symbol.signature, MAX_SIGNATURE_LENGTH)}`,
    data: { ...signedData(symbol), [isAbove ? 'was_implemented_by' : 'implemented']: changed.id },
  }));
  return { name: 'unedited_overrides', preview: 10, sections: [rows] };
}

export function brokenListings(review: Review): Listing[] {
  const { change, broken, possible, uneditedCalls } = review;
  const { after } = change;
  const ranked = (sites: readonly BrokenSite[]): BrokenSite[] => productionFirst(sites, ({ site }) => site);
  const calls = section(
    'unedited_calls',
    `calls of changed signatures, not edited (check that they fit): ${spreadOf(uneditedCalls)}`,
    productionFirst(uneditedCalls, (edge) => edge),
    (edge) => siteRow(after, edge, [], { callee: edge.target.id }),
  );
  return [
    { name: 'broken', share: 6, sections: [brokenSection(after, 'broken', 'broken references', ranked(broken))] },
    {
      name: 'possibly_broken',
      preview: 5,
      sections: [brokenSection(after, 'possibly_broken', 'possibly broken', ranked(possible))],
    },
    { name: 'unedited_calls', preview: 15, sections: [calls] },
    overrideListing(review),
  ];
}

export function riskListing({ risks }: Review): Listing {
  const risky = [...risks].filter(([, { level }]) => level !== 'low');
  const rows = section('risks', `medium or high risk: ${risky.length}`, risky, ([change, risk]) => {
    const symbol = symbolOf(change);
    const reasons = risk.reasons.map(({ text }) => text);
    return {
      text: `  ${risk.level} ${risk.score}/100 ${labelOf(symbol)}  ${placeOf(symbol)} (${reasons.join(', ')})`,
      data: { id: symbol.id, level: risk.level, score: risk.score, reasons },
    };
  });
  return { name: 'risks', preview: 5, sections: [rows] };
}

export function untestedListing({ exportedUntested: symbols }: Review): Listing {
  const rows = section('exported_untested', `public, and no test reaches it: ${symbols.length}`, symbols, (symbol) => ({
    group: symbol.file.path,
    text: `${rangeOf(symbol)} ${labelOf(symbol)}`,
    data: symbolData(symbol),
  }));
  return { name: 'exported_untested', preview: 20, sections: [rows] };
}

function namesOf(symbols: readonly CodeSymbol[]): string[] {
  return symbols.map(({ kind, qualifiedName }) => (kind === 'module' ? '(top level)' : qualifiedName));
}

/** `limit` is the most symbols that a row names. */
export function blastRadiusListing({ blastRadius: { files } }: Review, limit = NAMES_A_ROW): Listing {
  const rowOf = ({ file, direct, indirect }: AffectedFile): Row => {
    const users = file.isTest ? `${direct.length} direct` : someOf(direct.map(shortLabelOf), limit);
    const both = [
      ...(direct.length > 0 ? [users] : []),
      ...(indirect.length > 0 ? [`${indirect.length} indirect`] : []),
    ];
    return {
      text: `  ${file.path}: ${both.join('; ')}`,
      data: {
        file: file.path,
        direct: direct.length,
        indirect: indirect.length,
        direct_users: namesOf(direct.slice(0, limit)),
      },
    };
  };
  const heading = `blast radius, up to ${MAX_STEPS} steps: ${counted(files.length, 'file')}`;
  return { name: 'blast_radius', preview: 20, sections: [section('blast_radius', heading, files, rowOf)] };
}

export function testListing({ selection: { tests } }: Review, limit = NAMES_A_ROW): Listing {
  const byFile = [...groupedBy(tests, ({ symbol }) => symbol.file.path)];
  const rowOf = ([file, found]: [string, SelectedTest[]]): Row => {
    const { reach = 0, isGuess = false } = found[0] ?? {};
    const isWhole = found.some(({ symbol }) => symbol.kind === 'module');
    const named = found.map(({ symbol }) => symbol).filter(({ kind }) => kind !== 'module');
    const furthest = found.reduce((most, each) => Math.max(most, each.reach), reach);
    const guesses = found.filter((each) => each.isGuess).length;
    const tags = tagsOf([
      reach === 0 ? 'edited' : `reach ${reach}${furthest > reach ? `-${furthest}` : ''}`,
      ...(guesses === 0 ? [] : [guesses === found.length ? 'guess' : `${guesses} guessed`]),
    ]);
    return {
      text: `  ${file}${tags}: ${isWhole ? 'the whole file' : someOf(named.map(labelOf), limit)}`,
      data: {
        file,
        reach,
        is_guess: isGuess,
        is_whole_file: isWhole,
        count: named.length,
        names: namesOf(named.slice(0, limit)),
      },
    };
  };
  const heading = `tests, closest first (verify_plan gives the commands): ${counted(byFile.length, 'file')}`;
  return { name: 'tests', preview: 10, sections: [section('tests', heading, byFile, rowOf)] };
}

export function companionListing(companions: readonly Companion[]): Listing {
  const heading = `usually change with these, and did not: ${companions.length}`;
  const rows = section('usually_changed_with', heading, companions, ({ path, of, support, confidence }) => {
    const total = Math.round(support / confidence);
    return {
      text: `  ${path}: in ${support} of ${total} commits to ${of}`,
      data: { file: path, with: of, commits: support, of_commits: total },
    };
  });
  return { name: 'usually_changed_with', preview: 5, sections: [rows] };
}
