/**
 * The short rules that tell an agent when to use which tool, for MCP, `AGENTS.md`, hooks and HTTP.
 *
 * Invariant: the built-in text names only served tools.
 */
import { readFileSync } from 'node:fs';
import { InputError } from '../workspace/input-error.js';
import { absolutePathOf } from '../workspace/root.js';
import { errorCodeOf, isMissing } from '../workspace/system-error.js';
import type { Toolset } from './catalog.js';

export const PURPOSE =
  "Sextant's tools answer from a code graph of this repository, current with " +
  'every saved file. Prefer them to grep and to reading whole files.';

/** A task from start to finish, with tools of `core` alone. */
export const FIRST_RULES: readonly string[] = [
  'Start a task with `minimal_context`.',
  'Find a symbol with `search`, understand it with `get_symbol_context`, get its source with `read_symbol`.',
  'Before you rename or remove one, or change its signature, call `change_checklist`.',
  'Before you finish, check your change with `get_pr_context` and run the commands from `verify_plan`.',
];

/** A rule is given when every tool that it names, in backticks, is served. */
const FURTHER_RULES = [
  'See what a file holds with `file_outline` before you open it.',
  'See who uses, calls or implements a symbol with `find_references`, `get_call_graph`, `get_implementations`.',
  'Brief a subagent with `handoff_context`.',
  'Guesses and unresolved sites are listed apart from facts. Check them before you conclude that nothing uses a symbol.',
  'If an answer seems incomplete, `repo_status` says what is indexed. Use text search for comments, strings and the rest.',
  'Go from a position to its declaration with `find_definition`, and from one symbol to another with `find_path`.',
  'Before you move or delete a file, see what imports it with `impacted_files`.',
  'Get to know an unfamiliar repository with `repo_overview`, and look in all of them with `search_all_repos`.',
  'Look for the cause of a regression with `file_history`.',
  'Look up documents with `get_doc_section`, and settings with `get_config_entries`.',
  'For a change with a fixed scope, call `start_controlled_change` first and `finish_controlled_change` last.',
  '`findReferences` and the other camelCase tools answer in JSON, for what was written for code-dev-intel.',
];

export function furtherRulesFor(toolsets: readonly Toolset[]): string[] {
  const served = new Set(toolsets.flatMap(({ tools }) => tools.map(({ name }) => `\`${name}\``)));
  return FURTHER_RULES.filter((rule) => (rule.match(/`\w+`/g) ?? []).every((tool) => served.has(tool)));
}

function ownRules(written: string): string {
  const refusal = (problem: string): InputError =>
    new InputError('bad_setting', `SEXTANT_AGENT_RULES_FILE names ${written}, which ${problem}; correct or unset it.`);
  let bytes: Buffer;
  try {
    bytes = readFileSync(absolutePathOf(written, process.cwd()));
  } catch (error) {
    throw refusal(isMissing(error) ? 'does not exist' : `cannot be read (${errorCodeOf(error)})`);
  }
  // PowerShell saves text as UTF-16. The decoder drops a byte order mark.
  const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes).trim();
  if (text === '') throw refusal('is empty');
  return `${text.replace(/\r\n?/g, '\n')}\n`;
}

/** Markdown that ends in a line feed. Throws `InputError` if `SEXTANT_AGENT_RULES_FILE` names an unusable file. */
export function agentRules(toolsets: readonly Toolset[], env: NodeJS.ProcessEnv = process.env): string {
  if (env.SEXTANT_AGENT_RULES_FILE) return ownRules(env.SEXTANT_AGENT_RULES_FILE);
  const rules = [...FIRST_RULES, ...furtherRulesFor(toolsets)];
  return ['## Sextant', '', PURPOSE, '', ...rules.map((rule) => `- ${rule}`), ''].join('\n');
}
