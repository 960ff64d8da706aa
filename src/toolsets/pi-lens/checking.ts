/** pi-lens's tools for checks, and those of its MCP server that have no twin. */
import { choice, pathList, SECTIONS, text } from '../../toolkit/arguments.js';
import type { Tool } from '../../toolkit/tool.js';
import { checksHealth } from '../checks/checks-health.js';
import { diagnostics } from '../checks/diagnostics.js';
import { markDiagnostic } from '../checks/mark-diagnostic.js';
import { adapt, PATH_ALIASES, PATHS_ALIASES } from './adapter.js';

const PATHS = pathList().describe('Files or folders, from the root');
const STATUSES = {
  'false-positive': 'false_positive',
  suppressed: 'suppressed',
  deferred: 'deferred',
  'flagged-to-fix': 'flagged',
  clear: 'clear',
} as const;

export const CHECKING_TOOLS: readonly Tool[] = [
  adapt(diagnostics, {
    name: 'lens_diagnostics',
    title: 'Check the code',
    description: 'Blockers and advisories. Use mode=full before you call the work done. A degraded check is not clean.',
    input: diagnostics.input.shape,
    aliases: PATHS_ALIASES,
  }),
  adapt(diagnostics, {
    name: 'lsp_diagnostics',
    title: 'Check some files',
    description: 'All findings in some files or folders, old and new, with the files that could not be checked.',
    input: { paths: PATHS, ...SECTIONS },
    aliases: PATHS_ALIASES,
    translate: (args) => ({ ...args, mode: 'all' }),
  }),
  adapt(markDiagnostic, {
    name: 'lens_diagnostic_mark',
    title: 'Mark a finding',
    description: 'Record your judgement of a finding: hide it, stop it blocking, or make it block.',
    input: {
      id: text().describe('As lens_diagnostics gives it'),
      disposition: choice(Object.keys(STATUSES) as (keyof typeof STATUSES)[]).describe('The judgement'),
      reason: text().optional().describe('Needed to hide a finding'),
      path: text().optional().describe('Its file, if this server has not checked that'),
    },
    aliases: { ...PATH_ALIASES, status: 'disposition' },
    translate: ({ disposition, path, ...rest }) => ({ ...rest, status: STATUSES[disposition], file: path }),
  }),
  adapt(diagnostics, {
    name: 'pilens_analyze',
    title: 'Check a file',
    description: 'All findings in one file.',
    input: {
      file: text().describe('A path from the root'),
      mode: choice(['warm', 'fresh']).optional().describe('warm by default; fresh also runs the slow scanners'),
      ...SECTIONS,
    },
    aliases: { path: 'file', file_path: 'file' },
    translate: ({ file, mode, ...rest }) => ({ ...rest, paths: [file], mode: mode === 'fresh' ? 'full' : 'all' }),
  }),
  adapt(diagnostics, {
    name: 'pilens_project_scan',
    title: 'Check the project',
    description: 'A fresh scan of every file, by every check.',
    input: { paths: PATHS.optional(), ...SECTIONS },
    aliases: PATHS_ALIASES,
    translate: (args) => ({ ...args, mode: 'full' }),
  }),
  adapt(diagnostics, {
    name: 'pilens_session_start',
    title: 'Begin a session',
    description: 'Call before you edit. Gives the findings of changes already made, and counts new ones from now.',
    input: SECTIONS,
  }),
  adapt(diagnostics, {
    name: 'pilens_turn_end',
    title: 'End a turn',
    description: 'Call after your edits. Gives the findings that they brought, in dependent files too.',
    input: { files: pathList().optional().describe('Not needed: every changed file is checked'), ...SECTIONS },
    translate: ({ files: _files, ...rest }) => rest,
  }),
  adapt(checksHealth, {
    name: 'pilens_health',
    title: 'State of the checks',
    description: 'Which checkers apply and are installed, and what has degraded.',
    input: SECTIONS,
  }),
  adapt(checksHealth, {
    name: 'pilens_latency',
    title: 'Times of the checks',
    description: 'The p50 and p99 of each checker that has run.',
    input: SECTIONS,
    translate: (args) => ({ section: 'checkers', ...args }),
  }),
];
