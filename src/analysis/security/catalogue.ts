import type { SecurityRule } from './model.js';
import { CODE_RULES } from './rules/index.js';
import { SECRET_RULE } from './secrets.js';

export const SECURITY_RULES: readonly SecurityRule[] = [...CODE_RULES, SECRET_RULE];

export function ruleWithId(id: string): SecurityRule | undefined {
  return SECURITY_RULES.find((rule) => rule.id === id);
}
