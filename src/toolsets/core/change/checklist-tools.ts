import type { Tool } from '../../../toolkit/tool.js';

export const CHECKLIST_TOOLS: readonly Tool[] = [];
