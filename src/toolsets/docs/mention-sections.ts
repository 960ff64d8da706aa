/** The documents that mention a symbol, for answers about code. */
import type { Documents } from '../../analysis/documents/documents.js';
import type { CodeSymbol } from '../../graph/model.js';
import { section, type Section } from '../../toolkit/report.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { tagsOf } from '../../toolkit/wording.js';

/** The first call in a worktree reads every document. */
export async function documentsFor({ project, snapshot, wait }: ToolContext): Promise<Documents> {
  const { documentsOf } = await import('../../analysis/documents/documents.js');
  return wait((report) => documentsOf(project, snapshot, report));
}

/** Under the key `docs`, with guesses last and labelled. It shows nothing when it is empty. */
export async function docsMentioning(context: ToolContext, symbol: CodeSymbol): Promise<Section> {
  const uses = (await documentsFor(context)).entriesMentioning(symbol);
  return section('docs', `docs: ${uses.length}`, uses, ({ entry, mention: { line }, isGuess }) => {
    const { id, name, file, startLine, endLine } = entry;
    return {
      group: file.path,
      text: `${startLine}-${endLine} ${name} (line ${line})${tagsOf(isGuess ? ['guess'] : [])}`,
      data: { id, name, file: file.path, start_line: startLine, end_line: endLine, line, is_guess: isGuess },
    };
  });
}
