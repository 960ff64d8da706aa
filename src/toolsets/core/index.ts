/** The tools that are always served. */
import type { Tool } from '../../toolkit/tool.js';
import { CHECKLIST_TOOLS } from './change/checklist-tools.js';
import { PLAN_TOOLS } from './change/plan-tools.js';
import { REVIEW_TOOLS } from './change/review-tools.js';
import { fileOutline } from './file-outline.js';
import { findReferences } from './find-references.js';
import { getCallGraph } from './get-call-graph.js';
import { getImplementations } from './get-implementations.js';
import { getSymbolContext } from './get-symbol-context.js';
import { handoffContext } from './handoff-context.js';
import { minimalContext } from './minimal-context.js';
import { readSymbol } from './read-symbol.js';
import { repoStatus } from './repo-status.js';
import { search } from './search.js';

export const CORE_TOOLS: readonly Tool[] = [
  minimalContext,
  search,
  getSymbolContext,
  readSymbol,
  findReferences,
  getCallGraph,
  getImplementations,
  fileOutline,
  ...REVIEW_TOOLS,
  ...PLAN_TOOLS,
  ...CHECKLIST_TOOLS,
  handoffContext,
  repoStatus,
];
