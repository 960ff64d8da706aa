import type { Tool } from '../../toolkit/tool.js';

export const CLEANUP_TOOLS: readonly Tool[] = [];
