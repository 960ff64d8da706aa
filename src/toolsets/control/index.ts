import type { Tool } from '../../toolkit/tool.js';

export const CONTROL_TOOLS: readonly Tool[] = [];
