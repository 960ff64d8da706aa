import type { Tool } from '../../toolkit/tool.js';

export const ORIENTATION_TOOLS: readonly Tool[] = [];
