import type { Tool } from '../../toolkit/tool.js';

export const SECURITY_TOOLS: readonly Tool[] = [];
