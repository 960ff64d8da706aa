/**
 * What a model is told about the server: the rules for agents, and what the arguments that all tools share mean.
 *
 * Invariant: one client reads just the first 512 characters and another cuts at 2,048, so the first paragraph stands
 * alone, and the rules of further toolsets come last.
 */
import { furtherRulesFor, openingRules } from '../../app/agent-rules.js';
import type { Toolset } from '../../app/tools/catalog.js';

const SHARED_ARGUMENTS =
  'Write a symbol as a name, Class.method, file:name, file:line, or an id from any answer. Paths are relative to the ' +
  'root. An answer that was cut gives the section and offset that continue it. Every tool takes repo: the name of ' +
  'another registered repository, or the folder of the git worktree that you moved to.';

export function instructionsFor(toolsets: readonly Toolset[], isOfTeam = false): string {
  const paragraphs = [openingRules(isOfTeam), [SHARED_ARGUMENTS], furtherRulesFor(toolsets)];
  return paragraphs.map((sentences) => sentences.join(' ').replaceAll('`', '')).join('\n\n');
}
