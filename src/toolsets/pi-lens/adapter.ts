/** Gives one of Sextant's tools another name and other arguments. Its permission and its answers stay the target's. */
import * as z from 'zod';
import { parseArguments, text } from '../../toolkit/arguments.js';
import type { Tool, ToolForOne } from '../../toolkit/tool.js';

export const TOOLSET = 'pi-lens';

/** pi-lens's tools in pi say `path`, and those of its MCP server `file`. */
export const PATH_ALIASES = { file: 'path', file_path: 'path' } as const;
export const PATHS_ALIASES = { path: 'paths', file: 'paths', file_path: 'paths', files: 'paths' } as const;

interface Adapter<Shape extends z.ZodRawShape> extends Pick<Tool, 'name' | 'title' | 'description'> {
  readonly input: Shape;
  /** From names in snake_case, to which camelCase is first turned. */
  readonly aliases?: Readonly<Record<string, keyof Shape & string>>;
  /** The target's arguments. By default they are the adapter's own. */
  translate?(args: z.output<z.ZodObject<Shape>>): Readonly<Record<string, unknown>>;
}

export function adapt<Shape extends z.ZodRawShape>(target: ToolForOne, adapter: Adapter<Shape>): ToolForOne {
  const { name, title, description, aliases = {} } = adapter;
  const input: z.ZodObject = z.object({ ...adapter.input, repo: text().optional() });
  return {
    ...target,
    name,
    toolset: TOOLSET,
    title,
    description,
    input,
    prepare(given, format) {
      const { repo, ...own } = parseArguments(name, input, given, { ...aliases, cwd: 'repo' });
      return target.prepare({ ...(adapter.translate?.(own as z.output<z.ZodObject<Shape>>) ?? own), repo }, format);
    },
  };
}
