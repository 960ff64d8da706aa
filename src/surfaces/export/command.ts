/** The flags of `sextant export`. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Reach } from '../../graph/neighbourhood.js';
import { InputError } from '../../workspace/input-error.js';
import { examples, rootOf, TYPED_HELP } from '../cli/conventions.js';
import type { ExportRequest } from './run.js';

interface ExportFlags extends Partial<Reach> {
  readonly format: ExportRequest['format'];
  readonly symbol?: string;
  readonly out?: string;
  readonly typed?: boolean;
}

// More cannot be read, and Mermaid by default refuses 500 arrows or 50,000 characters.
const DEFAULT_ARROWS = 100;

function wholeNumber(written: string): number {
  if (/^0*[1-9]\d*$/.test(written)) return Number(written);
  throw new InvalidArgumentError('It must be a whole number, 1 or more.');
}

function requestOf(flags: ExportFlags): ExportRequest {
  const { format, symbol, out, depth = 1, direction = 'both', limit = DEFAULT_ARROWS } = flags;
  const refusal = (message: string): InputError => new InputError('invalid_argument', message);
  const loose = (['depth', 'direction', 'limit'] as const).find((flag) => flags[flag] !== undefined);
  if (loose && symbol === undefined) throw refusal(`--${loose} shapes a neighbourhood; give --symbol too.`);
  if (out !== undefined && format !== 'csv') throw refusal(`--out is for --format csv; ${format} goes to stdout.`);
  if (symbol?.trim() === '') throw refusal('--symbol is empty; give a name, Class.method, file:line or id.');
  if (format === 'dot' || format === 'mermaid') {
    if (symbol !== undefined) return { format, centre: { symbol, depth, direction, limit } };
    if (format === 'dot') return { format, centre: undefined };
    throw refusal("--format mermaid draws one symbol's neighbourhood; give --symbol.");
  }
  if (symbol !== undefined) throw refusal(`--symbol is for --format dot or mermaid; ${format} holds the whole graph.`);
  if (format === 'jsonl') return { format };
  if (out) return { format, folder: out };
  throw refusal('--format csv writes two files; give their folder as --out.');
}

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .summary('Export the graph, or draw a part of it')
    .description("Export every symbol and edge, sorted, or draw one symbol's neighbourhood.")
    .addOption(
      new Option('--format <format>', 'the form of the output')
        .choices(['jsonl', 'csv', 'dot', 'mermaid'])
        .default('jsonl'),
    )
    .option('--out <dir>', 'csv: the folder for symbols.csv and edges.csv')
    .option('--symbol <symbol>', 'dot, mermaid: draw only what is near this symbol or file')
    .option('--depth <steps>', 'how far from the symbol (default: 1)', wholeNumber)
    .addOption(
      new Option('--direction <side>', 'its users, what it uses, or by default both').choices(['in', 'out', 'both']),
    )
    .option('--limit <arrows>', `the most arrows (default: ${DEFAULT_ARROWS})`, wholeNumber)
    .option('--typed', TYPED_HELP)
    .addHelpText(
      'after',
      examples(
        'sextant export --format jsonl > graph.jsonl',
        'sextant export --format mermaid --symbol QuerySet.filter',
        'sextant export --format csv --out graph',
      ),
    )
    .action(async (flags: ExportFlags) => {
      const request = requestOf(flags);
      await (await import('./run.js')).runExport(rootOf(program), request, flags.typed);
    });
}
