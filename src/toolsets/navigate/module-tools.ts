import type { Tool } from '../../toolkit/tool.js';
import { dependencyGraph } from './dependency-graph.js';
import { impactedFiles } from './impacted-files.js';

export const MODULE_TOOLS: readonly Tool[] = [dependencyGraph, impactedFiles];
