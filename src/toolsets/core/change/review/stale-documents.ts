/** The documents that still mention what a change removed or renamed. */
import type { Review } from '../../../../analysis/change/review/review.js';
import { formatOf } from '../../../../analysis/documents/formats.js';
import { fateOf } from '../../../../toolkit/rows/broken-rows.js';
import { section, type Part } from '../../../../toolkit/report.js';
import { labelOf } from '../../../../toolkit/rows/symbol-rows.js';
import type { ToolContext } from '../../../../toolkit/tool.js';
import { tagsOf } from '../../../../toolkit/wording.js';
import { documentsFor } from '../../../docs/mention-sections.js';

// The first question about documents parses them all, which past this size takes longer than the review.
const MAX_DOCUMENT_BYTES = 1_500_000;

export async function staleDocuments(context: ToolContext, review: Review, isThorough: boolean): Promise<Part[]> {
  const { change, removals } = review;
  const gone = removals.filter(
    ({ former, successor }) =>
      !former.isTest && former.visibility !== 'local' && (former.kind === 'module' || successor?.name !== former.name),
  );
  if (gone.length === 0) return [];
  let bytes = 0;
  for (const [path, { size }] of context.project.view().entries) if (formatOf(path)) bytes += size;
  if (bytes > MAX_DOCUMENT_BYTES && !isThorough)
    return [{ note: 'the documents are too many to search for removed names here; sextant review does' }];
  // A mention is looked up in the graph that still has the name.
  const documents = await documentsFor({ ...context, snapshot: change.before });
  // The documents are those of the working tree, which lacks a pending change's edits to them.
  const unknown = new Set(change.isInWorkingTree ? [] : change.files.map(({ path }) => path));
  const mentions = gone.flatMap((removal) =>
    documents
      .entriesMentioning(removal.former)
      .filter(({ entry }) => !unknown.has(entry.file.path))
      .map(({ entry, mention, isGuess }) => ({ file: entry.file.path, line: mention.line, removal, isGuess })),
  );
  mentions.sort((a, b) => Number(a.isGuess) - Number(b.isGuess));
  const rows = section(
    'stale_docs',
    `documents that mention removed names: ${mentions.length}`,
    mentions,
    ({ file, line, removal, isGuess }) => ({
      text: `  ${file}:${line} ${labelOf(removal.former)}: ${fateOf(removal)}${tagsOf(isGuess ? ['guess'] : [])}`,
      data: { file, line, was: removal.former.id, is_guess: isGuess },
    }),
  );
  return [{ name: 'stale_docs', preview: 10, sections: [rows] }];
}
