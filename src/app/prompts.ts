/**
 * The prompts that a choice of toolsets offers, and their text.
 *
 * Invariant: what a user gives is never spliced into a sentence. It stands whole in a block that it cannot close.
 */
import type { Prompt } from '../toolkit/prompt.js';
import { fenced } from '../toolkit/wording.js';
import { PROMPTS } from '../toolsets/prompts/index.js';
import { InputError } from '../workspace/input-error.js';
import type { Toolset } from './tools/catalog.js';
import { remedyFor } from './wording.js';

type Given = Readonly<Record<string, unknown>>;

export type PromptDescription = Pick<Prompt, 'name' | 'title' | 'description' | 'arguments' | 'needs'>;

function areServed(needs: readonly string[], toolsets: readonly Toolset[]): boolean {
  return needs.every((needed) => toolsets.some(({ name }) => name === needed));
}

export function describePrompts(toolsets: readonly Toolset[], prompts = PROMPTS): PromptDescription[] {
  return prompts
    .filter(({ needs }) => areServed(needs, toolsets))
    .map(({ name, title, description, arguments: taken, needs }) => ({
      name,
      title,
      description,
      arguments: taken,
      needs,
    }));
}

/** Throws `InputError` for a prompt that is unknown or not served. */
export function promptNamed(name: string, toolsets: readonly Toolset[], prompts = PROMPTS): Prompt {
  const prompt = prompts.find((each) => each.name === name);
  if (!prompt) {
    const names = describePrompts(toolsets, prompts).map((each) => each.name);
    throw new InputError('unknown_prompt', `Unknown prompt "${name}"; ${remedyFor(name, names)}`);
  }
  if (areServed(prompt.needs, toolsets)) return prompt;
  throw new InputError('unknown_prompt', `${name} is not served; it needs --toolsets ${prompt.needs.join(',')}.`);
}

function argumentBlocks(prompt: Prompt, given: Given): string[] {
  const names = prompt.arguments.map(({ name }) => name);
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const remedy = names.length > 0 ? remedyFor(unknown, names) : 'it takes none.';
    throw new InputError('unknown_argument', `${prompt.name} has no argument "${unknown}"; ${remedy}`);
  }
  return prompt.arguments.flatMap(({ name, description, required }) => {
    const value = given[name] === undefined ? '' : given[name];
    if (typeof value !== 'string') throw new InputError('invalid_argument', `${prompt.name}: "${name}" must be text.`);
    // A client's form sends a field that was left empty.
    if (value.trim() !== '') return `${name}:\n${fenced(value)}`;
    if (!required) return [];
    throw new InputError('missing_argument', `${prompt.name} needs the argument "${name}": ${description}.`);
  });
}

/** Markdown. Throws `InputError` for bad arguments. */
export function promptText(prompt: Prompt, given: Given, toolsets: readonly Toolset[]): string {
  const steps = prompt.steps
    .flatMap((step) => (typeof step === 'string' ? step : areServed([step.needs], toolsets) ? step.text : []))
    .map((step, position) => `${position + 1}. ${step}`);
  const opening = `${prompt.goal} Use Sextant's tools:`;
  return [opening, steps.join('\n'), prompt.reply, ...argumentBlocks(prompt, given)].join('\n\n');
}
