/** A person's slash commands, under pi-lens's names. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { assetPath } from '../../languages/common/asset-path.js';
import { messageOfError } from '../../workspace/system-error.js';
import { nodeProgram } from '../hooks/send.js';
import { fileOf } from './actions.js';
import { askTool } from './ask-tool.js';
import type { Input, PiApi, PiContext } from './host.js';
import type { PiSession } from './session.js';

interface Command {
  readonly description: string;
  /** Returns what the person is told. `words` is what follows the command's name. */
  run(session: PiSession, context: PiContext, words: string): string | Promise<string>;
}

interface Timed {
  readonly name: string;
  readonly runs?: number;
  readonly p50_ms: number;
  readonly p99_ms: number;
}

// A person has no way to ask for the next page.
const WHOLE: Input = { max_tokens: 20_000 };

async function slowestChecks(context: PiContext): Promise<string> {
  const { text, data } = await askTool('checks_health', WHOLE, context);
  if (!data.checkers) return text;
  const timed = (data.checkers as Timed[]).filter(({ runs }) => runs).sort((a, b) => b.p99_ms - a.p99_ms);
  const lines = timed.map(({ name, runs, p50_ms, p99_ms }) => `${name}: p50 ${p50_ms} ms, p99 ${p99_ms} ms, n=${runs}`);
  return lines.join('\n') || 'No check has run yet.';
}

async function allowEdit(session: PiSession, context: PiContext, words: string): Promise<string> {
  const path = words.replace(/^@?(["'])(.*)\1$/, '$2');
  if (path === '') throw new Error('Name the file: /lens-allow-edit PATH');
  const { notice } = await session.ask({ kind: 'allow_edit', file: fileOf(path) }, context);
  return notice ?? 'No edit is guarded outside a git worktree.';
}

/** In a process of its own, so that pi's holds no graph. */
async function writeMap({ cwd }: PiContext): Promise<string> {
  const written = promisify(execFile)(nodeProgram(), [assetPath('cli.cjs'), 'map'], { cwd, windowsHide: true });
  const { stdout } = await written.catch(({ stderr }: { stderr?: string }) => {
    throw new Error(stderr?.trim() || 'The map could not be written.');
  });
  return `The map is in ${stdout.trim()}; open it in a browser.`;
}

const COMMANDS: Readonly<Record<string, Command>> = {
  'lens-toggle': {
    description: "Switch Sextant's checks and guards off or on",
    run: (session, context) => `Sextant's checks and guards are ${session.toggleAll(context) ? 'on' : 'off'}.`,
  },
  'lens-context-toggle': {
    description: 'Stop or resume telling the model of findings',
    run: (session) => `Sextant's notes to the model are ${session.toggleContext() ? 'on' : 'off'}.`,
  },
  'lens-widget-toggle': {
    description: 'Hide or show the counts of findings',
    run: (session, context) => `Sextant's status line is ${session.toggleStatus(context) ? 'shown' : 'hidden'}.`,
  },
  'lens-health': {
    description: 'Show the state of the checks, and what has degraded',
    run: async (_, context) => (await askTool('checks_health', WHOLE, context)).text,
  },
  'lens-perf': { description: 'Show the slowest checks', run: (_, context) => slowestChecks(context) },
  'lens-tools': {
    description: 'Show which checkers are installed',
    run: async (_, context) => (await askTool('checks_health', { ...WHOLE, section: 'checkers' }, context)).text,
  },
  'lens-tdi': {
    description: 'Show the technical debt, and how it has moved',
    run: async (_, context) => (await askTool('repo_trend', {}, context)).text,
  },
  'lens-map': { description: 'Write the map of the code as one HTML file', run: (_, context) => writeMap(context) },
  'lens-allow-edit': { description: 'Let the next edit of a file pass the read guard', run: allowEdit },
};

export function registerCommands(pi: PiApi, session: PiSession): void {
  for (const [name, command] of Object.entries(COMMANDS))
    pi.registerCommand(name, {
      description: command.description,
      async handler(words, context) {
        try {
          context.ui.notify(await command.run(session, context, words.trim()), 'info');
        } catch (error) {
          context.ui.notify(messageOfError(error), 'error');
        }
      },
    });
}
