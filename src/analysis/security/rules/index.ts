/** The guides to the code rules. They import nothing of the engine. */
import type { SecurityRule } from '../model.js';
import { CRYPTOGRAPHY_RULES } from './cryptography.js';
import { INJECTION_RULES } from './injection.js';

export const CODE_RULES: readonly SecurityRule[] = [...INJECTION_RULES, ...CRYPTOGRAPHY_RULES];
