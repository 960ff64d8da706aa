import type { Tool } from '../../toolkit/tool.js';
import { glob } from './glob.js';
import { grep } from './grep.js';
import { readFileByLines } from './read-file-by-lines.js';
import { SYNTAX_TOOLS } from './syntax/index.js';

export const TEXT_TOOLS: readonly Tool[] = [grep, glob, readFileByLines, ...SYNTAX_TOOLS];
