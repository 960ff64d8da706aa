/** Whether a dependency's licence fits the repository's, supposing that the two are distributed together. */
import { parseExpression, PROPRIETARY, SOME_BSD, type Expression } from './expressions.js';

/** From the least to the most trouble. */
export const VERDICTS = ['compatible', 'review', 'unknown', 'conflict'] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface Judgement {
  readonly verdict: Verdict;
  readonly reason: string;
}

type Term = Extract<Expression, { license: string }>;

const PERMISSIVE =
  /^(?:MIT(?:-0|-CMU)?|ISC|0BSD|BSD-[1-4]-Clause(?:-Clear|-Patent)?|Apache-(?:1\.1|2\.0)|Zlib|Unlicense|CC0-1\.0|CC-BY-[34]\.0|CC-PDDC|BlueOak-1\.0\.0|BSL-1\.0|Python-2\.0(?:\.1)?|PSF-2\.0|Unicode-(?:3\.0|DFS-201[56])|WTFPL|X11|HPND|NCSA|PostgreSQL|UPL-1\.0|AFL-[23]\.\d|Artistic-2\.0|Ruby|PHP-3\.01?|MS-PL|OpenSSL|curl|ZPL-2\.1|CDLA-Permissive-2\.0)$/;
const WEAK_COPYLEFT = /^(?:MPL|EPL|CDDL|CPL|OFL|CC-BY-SA|EUPL|OSL)-|^MS-RL$/;
const RESTRICTED = /^(?:SSPL|BUSL|Elastic|FSL|PolyForm|CC-BY-N[CD]|Hippocratic|Parity)-|^JSON$/;
const AT_ODDS_WITH_GPL =
  /^(?:BSD-4-Clause|Apache-1\.1|OpenSSL|MS-[PR]L|MPL-1\.\d|EPL-1\.0)$|^(?:CDDL|CPL|PHP|AFL|OSL)-/;

/** `GPL-2.0`, without "only" or "or later", is what a bare licence text gives. It is read as that version alone. */
function gnuOf({ license, plus }: Term): { family: string; version: number; orLater: boolean } | undefined {
  const [, family, version] = /^([AL]?GPL)-(\d)/.exec(license) ?? [];
  if (family === undefined) return undefined;
  return { family, version: Number(version), orLater: plus === true || license.endsWith('-or-later') };
}

const compatible = (reason: string): Judgement => ({ verdict: 'compatible', reason });
const review = (reason: string): Judgement => ({ verdict: 'review', reason });
const conflict = (reason: string): Judgement => ({ verdict: 'conflict', reason });

function isKnown(term: Term): boolean {
  return (
    [PERMISSIVE, WEAK_COPYLEFT].some((kind) => kind.test(term.license)) || term.license === SOME_BSD || !!gnuOf(term)
  );
}

function againstGpl(term: Term, own: Term, ours: NonNullable<ReturnType<typeof gnuOf>>): Judgement | undefined {
  const theirs = gnuOf(term);
  if (AT_ODDS_WITH_GPL.test(term.license)) return conflict(`its terms add restrictions that ${own.license} forbids`);
  if (ours.version < 3 && (term.license === 'Apache-2.0' || theirs?.version === 3))
    return ours.orLater
      ? review('the whole can be distributed only under version 3 of the GPL')
      : conflict(`it fits version 3 of the GPL, and the repository is ${own.license}`);
  if (term.license === 'MPL-2.0') return compatible('it allows distribution under the GPL');
  if (!theirs) return undefined;
  if (theirs.family !== 'LGPL' && theirs.version < ours.version && !theirs.orLater)
    return conflict(`it allows no later version, and the repository is ${own.license}`);
  if (theirs.family === 'AGPL' && ours.family === 'GPL')
    return review('users over a network must be offered the source');
  return compatible(`its copyleft is met by ${own.license}`);
}

function judgeTerm(term: Term, own: Term | undefined, isDev: boolean): Judgement {
  const { license } = term;
  if (license === PROPRIETARY) return review("proprietary: any use needs its owner's permission");
  if (RESTRICTED.test(license)) return review('it restricts use, not only distribution');
  if (!isKnown(term)) return review('a licence for which Sextant has no rule');
  if (isDev) return compatible('for development only, so not shipped');
  const [theirs, ours] = [gnuOf(term), own && gnuOf(own)];
  if (theirs && term.exception)
    return review(`copyleft with ${term.exception}: check that the exception covers this use`);
  const judged = own && ours && ours.family !== 'LGPL' ? againstGpl(term, own, ours) : undefined;
  if (judged) return judged;
  if (PERMISSIVE.test(license) || license === SOME_BSD) return compatible('permissive');
  if (license === own?.license) return compatible("the repository's own licence");
  if (!theirs) return review('limited copyleft: its source, with any changes, must stay available under its licence');
  if (theirs.family === 'LGPL') return review('library copyleft: users must be able to replace it, and get its source');
  const duty = `${theirs.family === 'AGPL' ? 'serving or ' : ''}distributing the whole puts it under ${license}`;
  return own
    ? conflict(`${duty}, and the repository is ${own.license}`)
    : review(`${duty}; the repository's licence is not known`);
}

function rankOf({ verdict }: Judgement): number {
  return VERDICTS.indexOf(verdict);
}

function termsOf(expression: Expression): Term[] {
  return 'license' in expression ? [expression] : [...termsOf(expression.left), ...termsOf(expression.right)];
}

/** Of a choice the best counts, and of a conjunction the worst. `term` is the licence that decided. */
function judgeExpression(expression: Expression, own: Term | undefined, isDev: boolean): Judgement & { term: Term } {
  if ('license' in expression) return { ...judgeTerm(expression, own, isDev), term: expression };
  const left = judgeExpression(expression.left, own, isDev);
  const right = judgeExpression(expression.right, own, isDev);
  const gain = rankOf(left) - rankOf(right);
  return (expression.conjunction === 'or' ? gain > 0 : gain < 0) ? right : left;
}

/** A repository that offers several licences must be able to honour each. */
export function judge(licence: string, own: string | undefined, isDev: boolean): Judgement {
  const [theirs, ours] = [parseExpression(licence), own === undefined ? undefined : parseExpression(own)];
  if (!theirs) return { verdict: 'unknown', reason: 'its licence is not an SPDX expression' };
  const { verdict, reason, term } = (ours ? termsOf(ours) : [undefined])
    .map((each) => judgeExpression(theirs, each, isDev))
    .reduce((worst, each) => (rankOf(each) > rankOf(worst) ? each : worst));
  return { verdict, reason: term === theirs ? reason : `under ${term.license}: ${reason}` };
}
