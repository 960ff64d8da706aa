import type { Tool } from '../../toolkit/tool.js';

export const MODULE_TOOLS: readonly Tool[] = [];
