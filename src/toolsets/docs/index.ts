import type { Tool } from '../../toolkit/tool.js';

export const DOCUMENT_TOOLS: readonly Tool[] = [];
