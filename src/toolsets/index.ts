/** Every tool, and the toolsets that they are served in. */
import type { Tool, ToolsetName } from '../toolkit/tool.js';
import { ARCHITECTURE_TOOLS } from './architecture/index.js';
import { CHECK_TOOLS } from './checks/index.js';
import { CLEANUP_TOOLS } from './cleanup/index.js';
import { CODE_DEV_INTEL_TOOLS } from './code-dev-intel/index.js';
import { CONTROL_TOOLS } from './control/index.js';
import { CORE_TOOLS } from './core/index.js';
import { DOCUMENT_TOOLS } from './docs/index.js';
import { IDENTITY_TOOLS } from './identity/index.js';
import { MEMORY_TOOLS } from './memory/index.js';
import { findDefinition } from './navigate/find-definition.js';
import { findPath } from './navigate/find-path.js';
import { MODULE_TOOLS } from './navigate/module-tools.js';
import { PI_LENS_TOOLS } from './pi-lens/index.js';
import { twinsAmong } from './pi-lens/twins.js';
import { HISTORY_TOOLS } from './repos/history-tools.js';
import { ORIENTATION_TOOLS } from './repos/orientation-tools.js';
import { REGISTRY_TOOLS } from './repos/registry-tools.js';
import { REVIEW_RECORD_TOOLS } from './reviews/index.js';
import { SECURITY_TOOLS } from './security/index.js';
import { SEMANTIC_TOOLS } from './semantic/index.js';
import { TEXT_TOOLS } from './text/index.js';

export const TOOLS: readonly Tool[] = [
  ...CORE_TOOLS,
  findDefinition,
  findPath,
  ...MODULE_TOOLS,
  ...TEXT_TOOLS,
  ...SEMANTIC_TOOLS,
  ...REGISTRY_TOOLS,
  ...ORIENTATION_TOOLS,
  ...HISTORY_TOOLS,
  ...DOCUMENT_TOOLS,
  ...CONTROL_TOOLS,
  ...CHECK_TOOLS,
  ...CLEANUP_TOOLS,
  ...SECURITY_TOOLS,
  ...ARCHITECTURE_TOOLS,
  ...MEMORY_TOOLS,
  ...REVIEW_RECORD_TOOLS,
  ...IDENTITY_TOOLS,
  ...PI_LENS_TOOLS,
  ...CODE_DEV_INTEL_TOOLS,
];

/** Further names, which are answered wherever their toolset is served. No list shows them. */
export const UNLISTED_TOOLS: readonly Tool[] = twinsAmong(TOOLS);

export const TOOLSETS: Readonly<Record<ToolsetName, string>> = {
  core: 'Find what to read for a task, find symbols, read them, and see who calls, uses and implements them.',
  navigate: 'Go from a use to its definition, trace calls and imports, and compare the graph of two revisions.',
  text: 'Search files by text, name or syntax, read lines of them, and rewrite code by its shape.',
  semantic: 'Find code by what it does, or by its likeness to a snippet.',
  repos: 'Get to know a repository and its history, and search several.',
  docs: 'Find a section of the documents or an entry of the configuration without opening the files.',
  control: 'Declare what a change may touch, get the context for it, and check the result against that.',
  checks: 'Check edits with language servers, linters and scanners, and triage what they find.',
  cleanup: 'Find unused and repeated code, and plan what to fix first.',
  security: 'Find vulnerable code and dependencies, the entry points that reach them, and licence conflicts.',
  architecture: 'Find the decisions and standards that bind a change, propose new ones, and tie code to them.',
  memory: 'Recall what this chat and earlier ones have learnt, offload old turns, and keep facts when asked to.',
  reviews: 'Save reviews and reports, with comments on lines, and follow up what they found.',
  identity: 'Follow a symbol through renames and moves by a permanent id, and keep notes and records of reuse on it.',
  'pi-lens': 'The tool names of pi-lens, for what was written for it.',
  'code-dev-intel': 'The names, arguments and JSON of the code-dev-intel server, for what was written for it.',
};
