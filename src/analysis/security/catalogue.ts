import { nearestName } from '../../workspace/nearest-name.js';
import type { SecurityRule } from './model.js';
import { CODE_RULES } from './rules/index.js';
import { SECRET_RULE } from './secrets.js';

export const SECURITY_RULES: readonly SecurityRule[] = [...CODE_RULES, SECRET_RULE];

export function ruleWithId(id: string): SecurityRule | undefined {
  return SECURITY_RULES.find((rule) => rule.id === id);
}

/** The rule that a misspelt id resembles. Any other unknown id may be an advisory's, or another scanner's. */
export function ruleMeantBy(written: string): string | undefined {
  const ids = SECURITY_RULES.map(({ id }) => id);
  return ids.includes(written.toLowerCase()) ? undefined : nearestName(written, ids);
}
