/** The tools of pi-lens, for prompts and scripts that were written for it. */
import type { Tool } from '../../toolkit/tool.js';
import { CHECKING_TOOLS } from './checking.js';
import { READING_TOOLS } from './reading.js';

export const PI_LENS_TOOLS: readonly Tool[] = [...READING_TOOLS, ...CHECKING_TOOLS];
