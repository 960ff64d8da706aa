import { checksHealth } from './checks-health.js';
import { diagnostics } from './diagnostics.js';
import { lspNavigation } from './lsp-navigation.js';
import { markDiagnostic } from './mark-diagnostic.js';

export const CHECK_TOOLS = [diagnostics, markDiagnostic, lspNavigation, checksHealth];
