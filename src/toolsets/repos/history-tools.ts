import type { Tool } from '../../toolkit/tool.js';
import { fileHistory } from './file-history.js';
import { hotspots } from './hotspots.js';
import { repoTrend } from './repo-trend.js';

export const HISTORY_TOOLS: readonly Tool[] = [hotspots, fileHistory, repoTrend];
