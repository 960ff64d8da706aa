import { chatMemory, durableMemory, type Memory } from '../../../analysis/memory/spaces.js';
import { recordsOf } from '../../../analysis/records.js';
import type { ToolContext } from '../../../toolkit/tool.js';

export type MemoryScope = 'session' | 'repository';

/** The chat is always the caller's own. */
export function memoryOf(scope: MemoryScope, { project, caller }: Pick<ToolContext, 'project' | 'caller'>): Memory {
  return scope === 'session' ? chatMemory(recordsOf(project), caller.session) : durableMemory(recordsOf(project));
}
