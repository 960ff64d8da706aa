import type { Tool } from '../../toolkit/tool.js';
import { attackSurface } from './attack-surface.js';
import { licenseReport } from './license-report.js';
import { ruleGuide } from './rule-guide.js';
import { securityReport } from './security-report.js';
import { securitySymbols } from './security-symbols.js';

export const SECURITY_TOOLS: readonly Tool[] = [
  securityReport,
  securitySymbols,
  attackSurface,
  ruleGuide,
  licenseReport,
];
