/** Answers `prompts/list` and `prompts/get`. Neither needs a repository. */
import type { GetPromptResult, ListPromptsResult } from '@modelcontextprotocol/server';
import type { Toolset } from '../../app/tools/catalog.js';
import { describePrompts, promptNamed, promptText } from '../../app/prompts.js';
import { InputError } from '../../workspace/input-error.js';
import { isObject } from '../../workspace/strings/json.js';
import { InvalidParamsError, type JsonObject } from './request.js';

export function listPrompts(toolsets: readonly Toolset[]): ListPromptsResult {
  return {
    prompts: describePrompts(toolsets).map(({ name, title, description, arguments: taken }) => ({
      name,
      title,
      description,
      arguments: [...taken],
    })),
  };
}

export function getPrompt(toolsets: readonly Toolset[], { name, arguments: given = {} }: JsonObject): GetPromptResult {
  if (typeof name !== 'string' || !isObject(given))
    throw new InvalidParamsError('prompts/get takes a name, and arguments as an object.');
  try {
    const prompt = promptNamed(name, toolsets);
    const text = promptText(prompt, given, toolsets);
    return { description: prompt.description, messages: [{ role: 'user', content: { type: 'text', text } }] };
  } catch (error) {
    // Unlike a tool, a prompt has no result that stands for an error.
    throw error instanceof InputError ? new InvalidParamsError(error.message) : error;
  }
}
