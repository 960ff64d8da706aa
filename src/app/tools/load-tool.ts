import type { Tool } from '../../toolkit/tool.js';
import { CORE_TOOLS } from '../../toolsets/core/index.js';

/** Declaring every tool is a tenth of a command's time, so the rest are loaded only when one of them is asked for. */
export async function loadTool(name: string): Promise<Tool> {
  return CORE_TOOLS.find((tool) => tool.name === name) ?? (await import('./catalog.js')).toolNamed(name);
}
