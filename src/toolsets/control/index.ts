import type { Tool } from '../../toolkit/tool.js';
import { finishControlledChange } from './finish-controlled-change.js';
import { getImplementationContext } from './get-implementation-context.js';
import { startControlledChange } from './start-controlled-change.js';

export const CONTROL_TOOLS: readonly Tool[] = [getImplementationContext, startControlledChange, finishControlledChange];
