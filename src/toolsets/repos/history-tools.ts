import type { Tool } from '../../toolkit/tool.js';
import { fileHistory } from './file-history.js';
import { hotspots } from './hotspots.js';

export const HISTORY_TOOLS: readonly Tool[] = [hotspots, fileHistory];
