/** Makes a call of a tool's name and arguments. */
import type { AnswerFormat, Call, Switch, Tool } from '../../toolkit/tool.js';
import { InputError } from '../../workspace/input-error.js';
import { switchesOff } from '../caller.js';
import { takingPermanentIds } from '../identity/permanent-ids.js';

export function requireSwitchedOn(
  { name, needsSwitch }: Pick<Tool, 'name' | 'needsSwitch'>,
  off: ReadonlySet<Switch>,
): void {
  if (needsSwitch === undefined || !off.has(needsSwitch)) return;
  const cause = `--allow-${needsSwitch}=false or SEXTANT_ALLOW_${needsSwitch.toUpperCase()}`;
  throw new InputError('switched_off', `${name} is switched off here, by ${cause}.`);
}

/** Throws `InputError` for bad arguments, or a tool that is switched off. */
export function callOf(tool: Tool, args: unknown, format: AnswerFormat, off = switchesOff()): Call {
  requireSwitchedOn(tool, off);
  if (tool.about === 'files') return { about: 'files', answer: tool.prepare(args, format) };
  return tool.about === 'one'
    ? { about: 'one', answer: takingPermanentIds(tool, args, (each) => tool.prepare(each, format)) }
    : { about: 'several', answer: tool.prepare(args, format) };
}
