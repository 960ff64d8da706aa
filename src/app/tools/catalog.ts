/** Finds tools and toolsets by the names that users type. */
import type { AnswerFormat, Call, Switch, Tool, ToolsetName } from '../../toolkit/tool.js';
import { TOOLS, TOOLSETS, UNLISTED_TOOLS } from '../../toolsets/index.js';
import { InputError } from '../../workspace/input-error.js';
import { switchesOff } from '../caller.js';
import { remedyFor } from '../wording.js';
import { callOf } from './calls.js';

export interface Toolset {
  readonly name: string;
  readonly description: string;
  readonly tools: readonly Tool[];
}

const ALWAYS_SERVED = 'core';
const EVERY_TOOLSET = 'all';
// These repeat other tools under other names, which would only cost a model context.
const SERVED_ONLY_BY_NAME: ReadonlySet<string> = new Set<ToolsetName>(['code-dev-intel', 'pi-lens']);

export const ALL_TOOLSETS: readonly Toolset[] = Object.entries(TOOLSETS).map(([name, description]) => ({
  name,
  description,
  tools: TOOLS.filter((tool) => tool.toolset === name),
}));

/** `offered` is what a mistyped name is compared with. */
export function toolNamed(name: string, offered: readonly Tool[] = TOOLS): Tool {
  const tool = [...TOOLS, ...UNLISTED_TOOLS].find((each) => each.name === name);
  if (tool) return tool;
  const names = offered.map((each) => each.name);
  throw new InputError('unknown_tool', `Unknown tool "${name}"; ${remedyFor(name, names)}`);
}

/** Throws `InputError` for an unknown tool or bad arguments. It needs no repository. */
export function prepareCall(name: string, args: unknown, format: AnswerFormat, off = switchesOff()): Call {
  return callOf(toolNamed(name), args, format, off);
}

/** A toolset that has no tool left goes too. */
export function switchedOnIn(toolsets: readonly Toolset[], off: ReadonlySet<Switch>): Toolset[] {
  const isOn = ({ needsSwitch }: Tool): boolean => needsSwitch === undefined || !off.has(needsSwitch);
  return toolsets.map((each) => ({ ...each, tools: each.tools.filter(isOn) })).filter(({ tools }) => tools.length > 0);
}

/** The named toolsets and `core`, in the catalogue's order. */
export function selectToolsets(chosen: readonly string[], off = switchesOff()): Toolset[] {
  const names = [...ALL_TOOLSETS.map(({ name }) => name), EVERY_TOOLSET];
  const unknown = chosen.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new InputError('invalid_argument', `Unknown toolset "${unknown}"; ${remedyFor(unknown, names)}`);
  return switchedOnIn(ALL_TOOLSETS, off).filter(
    ({ name }) =>
      name === ALWAYS_SERVED ||
      chosen.includes(name) ||
      (chosen.includes(EVERY_TOOLSET) && !SERVED_ONLY_BY_NAME.has(name)),
  );
}
