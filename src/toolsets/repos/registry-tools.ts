import type { Tool } from '../../toolkit/tool.js';

export const REGISTRY_TOOLS: readonly Tool[] = [];
