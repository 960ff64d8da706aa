// Writes docs/tools.md from the built tool definitions. With --print it prints the page instead.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './project.mjs';

const INTRODUCTION = `# Tools

<!-- Made from the tool definitions by \`npm run docs\`. Edit those, not this page. -->

Each tool can be called over [MCP](mcp.md), from the [command line](cli.md) and through the [library](library.md),
with the same arguments and the same answer. The description under each name is the one that a model reads.`;

/** Outside code spans, Markdown would take `*` and `<` for markup. */
function prose(text) {
  return text.replace(/`[^`]*`|[*<]/g, (match) => (match.length === 1 ? `\\${match}` : match));
}

function typeOf({ type, items, enum: choices, minimum, maximum }) {
  if (choices) return choices.map((choice) => `\`${choice}\``).join(', ');
  if (items) return `list of ${typeOf(items)}`;
  const bounds = [minimum !== undefined && `from ${minimum}`, maximum !== undefined && `up to ${maximum}`];
  return [type, ...bounds.filter(Boolean)].join(' ');
}

function row(cells) {
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|').replaceAll('\n', ' ')).join(' | ')} |`;
}

function argumentTable({ properties, required = [] }) {
  const rows = Object.entries(properties).map(([name, schema]) => {
    return [`\`${name}\``, typeOf(schema), required.includes(name) ? 'yes' : '', prose(schema.description ?? '')];
  });
  if (rows.length === 0) return 'It takes no arguments.';
  return [['Argument', 'Type', 'Required', 'Meaning'], ['---', '---', '---', '---'], ...rows].map(row).join('\n');
}

function promptRow({ name, description, arguments: taken, needs }) {
  const described = taken.map(
    (each) => `\`${each.name}\`${each.required ? '' : ' (optional)'}: ${prose(each.description)}`,
  );
  return [
    `\`${name}\``,
    prose(description),
    described.join('; '),
    ['core', ...needs].map((each) => `\`${each}\``).join(', '),
  ];
}

const listing = execFileSync(process.execPath, [join(root, 'dist', 'cli.js'), 'tools', '--json'], { encoding: 'utf8' });
const { toolsets, tools, prompts } = JSON.parse(listing);
const overview = tools.map(({ name, toolset, title }) => [`[\`${name}\`](#${name})`, `\`${toolset}\``, prose(title)]);
const sections = toolsets.flatMap(({ name, description }) => [
  `## Toolset \`${name}\``,
  prose(description),
  ...tools
    .filter(({ toolset }) => toolset === name)
    .flatMap((tool) => [`### ${tool.name}`, prose(tool.description), argumentTable(tool.inputSchema)]),
]);
const table = [['Tool', 'Toolset', 'Purpose'], ['---', '---', '---'], ...overview].map(row).join('\n');
const promptSection = [
  '## Prompts',
  'An MCP client offers these to its user; see [Prompts](mcp.md#prompts).',
  [['Prompt', 'Purpose', 'Arguments', 'Toolsets'], ['---', '---', '---', '---'], ...prompts.map(promptRow)]
    .map(row)
    .join('\n'),
];
const page = `${[INTRODUCTION, table, ...sections, ...promptSection].join('\n\n')}\n`;
if (process.argv.includes('--print')) process.stdout.write(page);
else writeFileSync(join(root, 'docs', 'tools.md'), page);
