/** Every tool, and the toolsets that they are served in. */
import type { Tool, ToolsetName } from '../toolkit/tool.js';
import { fileOutline } from './core/file-outline.js';
import { findReferences } from './core/find-references.js';
import { getCallGraph } from './core/get-call-graph.js';
import { getImplementations } from './core/get-implementations.js';
import { getSymbolContext } from './core/get-symbol-context.js';
import { readSymbol } from './core/read-symbol.js';
import { repoStatus } from './core/repo-status.js';
import { search } from './core/search.js';
import { findDefinition } from './navigate/find-definition.js';
import { findPath } from './navigate/find-path.js';

export const TOOLS: readonly Tool[] = [
  search,
  getSymbolContext,
  readSymbol,
  findReferences,
  getCallGraph,
  getImplementations,
  fileOutline,
  repoStatus,
  findDefinition,
  findPath,
];

export const TOOLSETS: Readonly<Record<ToolsetName, string>> = {
  core: 'Find symbols, read them, and see who calls, uses and implements them.',
  navigate: 'Go from a use to its definition, and trace the calls between two symbols.',
};
