/**
 * What a model is told about the server.
 *
 * Invariant: names only served tools. One client reads just the first 512 characters and another cuts at 2,048, so
 * the opening stands alone and names only tools of `core`, which is always served.
 */
import type { Toolset } from '../../app/catalog.js';

const OPENING =
  'Sextant answers from a code graph of this repository (TypeScript, JavaScript, Python, Go) that is current with ' +
  'every saved file. Prefer it to grep and to reading whole files: minimal_context says what to read for a task, ' +
  'search finds a symbol, get_symbol_context explains ' +
  'one, read_symbol gives just its source, find_references and get_call_graph show who uses or calls it, ' +
  'get_implementations what extends it, file_outline what a file holds.';

const CONVENTIONS =
  'handoff_context briefs a subagent, and repo_status says what is indexed. ' +
  'Write a symbol as a name, Class.method, file:name, file:line, or an id from any answer. Paths are relative to the ' +
  'root. Guesses and unresolved sites are listed apart from facts: check them before you conclude that nothing uses ' +
  'a symbol. An answer that was cut says how to get the rest. For comments, strings and other languages, use grep. ' +
  'Every tool takes repo: the name of another registered repository, or the folder of the git worktree that you moved to.';

export function instructionsFor(toolsets: readonly Toolset[]): string {
  const further = toolsets
    .filter(({ name }) => name !== 'core')
    .map(({ description, tools }) => `${tools.map(({ name }) => name).join(', ')}: ${description}`);
  return [OPENING, CONVENTIONS, ...further].join('\n\n');
}
