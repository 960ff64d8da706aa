import type { Tool } from '../../toolkit/tool.js';
import { cleanupPlan } from './cleanup-plan.js';
import { DUPLICATE_TOOLS } from './duplicates/tools.js';

export const CLEANUP_TOOLS: readonly Tool[] = [...DUPLICATE_TOOLS, cleanupPlan];
