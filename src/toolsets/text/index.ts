import type { Tool } from '../../toolkit/tool.js';

export const TEXT_TOOLS: readonly Tool[] = [];
