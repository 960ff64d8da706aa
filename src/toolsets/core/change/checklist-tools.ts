import type { Tool } from '../../../toolkit/tool.js';
import { changeChecklist } from './change-checklist.js';

export const CHECKLIST_TOOLS: readonly Tool[] = [changeChecklist];
