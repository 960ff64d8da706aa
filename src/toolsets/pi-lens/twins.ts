/** The names of pi-lens's MCP server that only repeat another tool. They are answered, and never listed. */
import * as z from 'zod';
import type { Tool } from '../../toolkit/tool.js';
import { InputError } from '../../workspace/input-error.js';
import { TOOLSET } from './adapter.js';

interface Twin {
  readonly of: string;
  /** From that server's names of arguments to the tool's. */
  readonly renames?: Readonly<Record<string, string>>;
}

const TWINS: Readonly<Record<string, Twin>> = {
  pilens_diagnostics: { of: 'lens_diagnostics' },
  pilens_lsp_diagnostics: { of: 'lsp_diagnostics' },
  pilens_lsp_navigation: { of: 'lsp_navigation' },
  pilens_symbol_search: { of: 'symbol_search' },
  pilens_module_report: { of: 'module_report' },
  pilens_read_symbol: { of: 'read_symbol', renames: { path: 'file' } },
  pilens_read_enclosing: { of: 'read_enclosing' },
  pilens_project_report: { of: 'project_report' },
  pilens_ast_grep_search: { of: 'ast_grep_search' },
  pilens_ast_grep_replace: { of: 'ast_grep_replace' },
};

const REBUILD: Tool = {
  about: 'several',
  name: 'pilens_rebuild',
  toolset: TOOLSET,
  title: 'Rebuild',
  description: 'Has no meaning in Sextant.',
  input: z.object({}),
  permission: 'read',
  prepare() {
    const reason = 'it compiles a checkout of pi-lens, and Sextant has nothing to compile';
    throw new InputError(
      'unknown_tool',
      `pilens_rebuild has no meaning here: ${reason}. The index follows every saved file by itself.`,
    );
  },
};

function twinOf<Target extends Tool>(name: string, target: Target, twin: Twin): Target {
  const renames = new Map(Object.entries({ cwd: 'repo', ...twin.renames }));
  // What is not an object is left for the target to refuse.
  const renamed = (args: unknown): unknown =>
    typeof args === 'object' && args !== null && !Array.isArray(args)
      ? Object.fromEntries(Object.entries(args).map(([key, value]) => [renames.get(key) ?? key, value]))
      : args;
  const { overwritesFiles } = target;
  return {
    ...target,
    name,
    toolset: TOOLSET,
    prepare: (args: unknown, format: 'text' | 'json') => target.prepare(renamed(args), format),
    ...(overwritesFiles && { overwritesFiles: (args: unknown) => overwritesFiles(renamed(args)) }),
  };
}

export function twinsAmong(tools: readonly Tool[]): Tool[] {
  const twins = Object.entries(TWINS).flatMap(([name, twin]) =>
    tools.filter((tool) => tool.name === twin.of).map((tool) => twinOf(name, tool, twin)),
  );
  return [...twins, REBUILD];
}
