import type { Tool } from '../../../toolkit/tool.js';
import { graphDiff } from '../../navigate/graph-diff.js';
import { getPrContext } from './get-pr-context.js';

export const REVIEW_TOOLS: readonly Tool[] = [getPrContext, graphDiff];
