/**
 * The short rules that tell an agent when to use which tool, for `AGENTS.md`, hooks and HTTP.
 *
 * Invariant: the built-in text names only served tools.
 */
import { readFileSync } from 'node:fs';
import { InputError } from '../workspace/input-error.js';
import { absolutePathOf } from '../workspace/root.js';
import { errorCodeOf, isMissing } from '../workspace/system-error.js';
import type { Toolset } from './catalog.js';

const OPENING = [
  '## Sextant',
  '',
  "Sextant's tools answer from a code graph of this repository, which is current with every saved file.",
  'Prefer them to text search and to reading whole files.',
  '',
];

/** A rule is given when every tool that it names, in backticks, is served. */
const RULES = [
  'Start a task with `minimal_context`, and read what it lists first.',
  'Find a symbol with `search`. Read it with `read_symbol`, or with its callers and callees with `get_symbol_context`.',
  'See what a file holds with `file_outline` before you open it.',
  'Before you change a symbol, see who uses it: `find_references`, `get_call_graph`, `get_implementations`.',
  'Check a plan with `verify_plan` before you edit.',
  'After editing, `change_checklist` says what else must change, and `get_pr_context` what the change affects.',
  'Brief a subagent with `handoff_context`.',
  'Get to know an unfamiliar repository with `repo_overview`.',
  'Before you move or delete a file, see what imports it with `impacted_files`.',
  'Look up documents with `get_doc_section`, and settings with `get_config_entries`.',
  'For a change with a fixed scope, call `start_controlled_change` first and `finish_controlled_change` last.',
  'Guesses and unresolved sites are listed apart from facts. Check them before you conclude that nothing uses a symbol.',
  'If an answer seems incomplete, `repo_status` says what is indexed. Use text search for comments, strings and the rest.',
];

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
  const served = new Set(toolsets.flatMap(({ tools }) => tools.map(({ name }) => `\`${name}\``)));
  const rules = RULES.filter((rule) => (rule.match(/`\w+`/g) ?? []).every((tool) => served.has(tool)));
  return [...OPENING, ...rules.map((rule) => `- ${rule}`), ''].join('\n');
}
