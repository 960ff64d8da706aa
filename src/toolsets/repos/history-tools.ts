import type { Tool } from '../../toolkit/tool.js';

export const HISTORY_TOOLS: readonly Tool[] = [];
