import type { Tool } from '../../toolkit/tool.js';
import { cleanupPlan } from './cleanup-plan.js';
import { DUPLICATE_TOOLS } from './duplicates/tools.js';
import { unusedCode } from './unused-code.js';

export const CLEANUP_TOOLS: readonly Tool[] = [unusedCode, ...DUPLICATE_TOOLS, cleanupPlan];
