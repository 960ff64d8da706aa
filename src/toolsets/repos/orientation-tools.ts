import type { Tool } from '../../toolkit/tool.js';
import { ingestionReport } from './ingestion-report.js';
import { repoMetrics } from './repo-metrics.js';
import { repoOverview } from './repo-overview.js';

export const ORIENTATION_TOOLS: readonly Tool[] = [repoOverview, repoMetrics, ingestionReport];
