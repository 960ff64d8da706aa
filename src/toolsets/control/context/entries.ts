/** How symbols, files and relationships appear in a context, at each level of detail. */
import type { Reached } from '../../../analysis/control/context/modules.js';
import { qualnameOf } from '../../../analysis/control/context/qualnames.js';
import type { Relationship } from '../../../analysis/control/context/relations.js';
import type { SelectedTest } from '../../../analysis/tests/selection.js';
import type { CodeSymbol } from '../../../graph/model.js';
import type { Data } from '../../../toolkit/report.js';
import { labelOf } from '../../../toolkit/rows/symbol-rows.js';
import { clipped, tagsOf } from '../../../toolkit/wording.js';
import type { Entry, Question } from './model.js';

const MAX_TEXT_LENGTH = 160;

export function extended({ text, data }: Entry, more: string, extra: Data): Entry {
  return { text: `${text}${more}`, data: { ...data, ...extra } };
}

function stepsTag(distance: number): string[] {
  return distance > 1 ? [`${distance} steps`] : [];
}

/** The heading names a subject's only file, which every entry would otherwise repeat. */
function isOnlyFile({ subject: { files } }: Question, path: string): boolean {
  return files.length === 1 && files[0] === path;
}

function placeOf(question: Question, path: string, line: number): string {
  return isOnlyFile(question, path) ? `line ${line}` : `${path}:${line}`;
}

export function symbolEntry(question: Question, symbol: CodeSymbol): Entry {
  const { detail } = question.request;
  const { file, line, kind, parent } = symbol;
  const [signature, summary] = [symbol.signature, symbol.summary].map((text) => clipped(text, MAX_TEXT_LENGTH));
  let entry: Entry = {
    text: parent < 0 ? file.path : `${placeOf(question, file.path, line)} ${kind} ${labelOf(symbol)}`,
    data: { qualname: qualnameOf(symbol), kind, line },
  };
  if (detail !== 'compact' && signature && kind !== 'test') entry = extended(entry, `  ${signature}`, { signature });
  if (detail === 'full' && summary) entry = extended(entry, `  ${JSON.stringify(summary)}`, { summary });
  return entry;
}

export function fileEntry(question: Question, { path, distance }: Reached): Entry {
  const { snapshot } = question.basis;
  const isTest = snapshot.files.get(path)?.info.isTest ?? false;
  const entry = {
    text: `${path}${tagsOf(stepsTag(distance))}`,
    data: { path, distance, ...(isTest && { is_test: true }) },
  };
  const summary =
    question.request.detail === 'compact' ? '' : clipped(snapshot.symbolsIn(path)[0]?.summary ?? '', MAX_TEXT_LENGTH);
  return summary ? extended(entry, `  ${JSON.stringify(summary)}`, { summary }) : entry;
}

export function relationshipEntry(question: Question, relationship: Relationship): Entry {
  const { request } = question;
  const { site, source, target, resolution, basis, distance } = relationship;
  const { path } = source.file;
  const isNearby = target && (target.file === source.file || isOnlyFile(question, target.file.path));
  const named = target && (isNearby ? labelOf(target) : qualnameOf(target));
  const tags = [...(resolution === 'resolved' ? [] : [resolution]), ...stepsTag(distance)];
  let entry: Entry = {
    text: `${placeOf(question, path, site.line)}${source.parent < 0 ? '' : ` ${labelOf(source)}`} ${site.kind} ${named ?? site.name}${tagsOf(tags)}`,
    data: {
      source_qualname: qualnameOf(source),
      target_qualname: target ? qualnameOf(target) : null,
      ...(!target && { name: site.name }),
      relation_kind: site.kind,
      resolution_status: resolution,
      line: site.line,
      distance,
    },
  };
  if (request.detail !== 'compact') entry = extended(entry, ` (${basis})`, { [target ? 'evidence' : 'reason']: basis });
  if (request.detail !== 'full') return entry;
  const text = clipped(question.basis.snapshot.linesOf(path)[site.line - 1]?.trim() ?? '', MAX_TEXT_LENGTH);
  return extended(entry, `  ${text}`, { text });
}

export function testEntry(question: Question, { symbol, reach, isGuess }: SelectedTest): Entry {
  const tags = tagsOf([...stepsTag(reach), ...(isGuess ? ['guess'] : [])]);
  return extended(symbolEntry(question, symbol), tags, { distance: reach, ...(isGuess && { is_guess: true }) });
}
