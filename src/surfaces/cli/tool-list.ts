import { ALL_TOOLSETS } from '../../app/tools/catalog.js';
import { describePrompts } from '../../app/prompts.js';
import type { ToolDescription } from '../../app/types.js';
import { describeForPeople } from './argument-help.js';

function linesOf({ name, title, inputSchema: { properties, required } }: ToolDescription): string[] {
  const names = Object.keys(properties).map((key) => (required?.includes(key) ? key : `${key}?`));
  return [`  ${name}(${names.join(', ')})`, `      ${title}`];
}

export function toolsText(): string {
  return ALL_TOOLSETS.map(({ name, description, tools }) =>
    [`${name}: ${description}`, ...tools.map(describeForPeople).flatMap(linesOf)].join('\n'),
  ).join('\n\n');
}

export function toolsJson(): string {
  return JSON.stringify({
    toolsets: ALL_TOOLSETS.map(({ name, description }) => ({ name, description })),
    tools: ALL_TOOLSETS.flatMap(({ tools }) => tools.map(describeForPeople)),
    prompts: describePrompts(ALL_TOOLSETS),
  });
}
