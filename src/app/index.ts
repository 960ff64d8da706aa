/** The library. Everything exported here keeps working in later releases, so it stays small. */
import { TOOLS } from '../toolsets/index.js';
import { describeTool } from './tools/tool-description.js';
import type { ToolDescription } from './types.js';

export { InputError } from '../workspace/input-error.js';
export { openRepository } from './repository.js';
export type * from './types.js';

/** Every tool that `Repository.call` accepts, of every toolset. */
export function listTools(): ToolDescription[] {
  return TOOLS.map(describeTool);
}
