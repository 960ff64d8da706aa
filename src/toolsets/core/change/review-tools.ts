import type { Tool } from '../../../toolkit/tool.js';

export const REVIEW_TOOLS: readonly Tool[] = [];
