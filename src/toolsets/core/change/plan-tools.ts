import type { Tool } from '../../../toolkit/tool.js';
import { verifyPlan } from './verify-plan.js';

export const PLAN_TOOLS: readonly Tool[] = [verifyPlan];
