import { go } from './go.js';
import { java } from './java.js';
import { python } from './python.js';
import type { LanguageTable } from './table.js';
import { typescript } from './typescript.js';

/** By language family. */
export const TABLES: Readonly<Record<string, LanguageTable>> = { typescript, python, go, java };
