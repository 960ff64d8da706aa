/** Finds tools and toolsets by the names that users type. */
import type { Tool } from '../toolkit/tool.js';
import { InputError } from '../workspace/input-error.js';
import { remedyFor } from './wording.js';

const TOOLS: readonly Tool[] = [];

export function toolNamed(name: string): Tool {
  const tool = TOOLS.find((each) => each.name === name);
  if (tool) return tool;
  const names = TOOLS.map((each) => each.name);
  throw new InputError('unknown_tool', `Unknown tool "${name}"; ${remedyFor(name, names)}`);
}
