import type { Tool } from '../../toolkit/tool.js';
import { getConfigEntries } from './get-config-entries.js';
import { getDocSection } from './get-doc-section.js';

export const DOCUMENT_TOOLS: readonly Tool[] = [getConfigEntries, getDocSection];
