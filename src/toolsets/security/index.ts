import type { Tool } from '../../toolkit/tool.js';
import { licenseReport } from './license-report.js';

export const SECURITY_TOOLS: readonly Tool[] = [licenseReport];
