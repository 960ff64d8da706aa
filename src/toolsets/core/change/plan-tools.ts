import type { Tool } from '../../../toolkit/tool.js';

export const PLAN_TOOLS: readonly Tool[] = [];
