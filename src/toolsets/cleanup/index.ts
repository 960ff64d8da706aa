import type { Tool } from '../../toolkit/tool.js';
import { DUPLICATE_TOOLS } from './duplicates/tools.js';

export const CLEANUP_TOOLS: readonly Tool[] = [...DUPLICATE_TOOLS];
