/** Answers the hook events of one worktree. Invariant: a failure lets the agent go on and says so, except at a guarded commit. */
import { setTimeout as delay } from 'node:timers/promises';
import { textOnDisk } from '../../analysis/checks/baseline.js';
import { conventionsOf } from '../../analysis/conventions/conventions.js';
import { statementOf } from '../../toolsets/core/task/reading-report.js';
import { agentRules } from '../agent-rules.js';
import { selectToolsets } from '../tools/catalog.js';
import { failureOf, logStackIfDebugging } from '../errors.js';
import type { Session } from '../session.js';
import { AgentSession } from './agent-session.js';
import { afterEdit, beforeStop, guardCommit } from './checking.js';
import { bringsCommits, commitsOrPushes } from './commits.js';
import type { FileEdit, HookEvent, HookReply } from './events.js';
import { signed } from './messages.js';
import { asShellRead, beforeRead, guardEdits, noteReads, noteToolRead, type HookScope } from './reading.js';
import { offloadTranscript, recalledAtStart } from './remembering.js';
import { readsInShell } from './shell-reads.js';
import type { TeamChat, TeamChatFinder } from './team-chat.js';
import { Worktree } from './worktree.js';

const MAX_SESSIONS = 50;
const MAX_REMEMBERED_CALLS = 200;
// A first index of a large repository takes longer, and the start of a session does not wait for it.
const STYLE_WAIT_MS = 3000;
const STYLE_CHARACTERS = 600;
const ABOUT_CHECKS =
  '- Notes marked [Sextant, automatic] come from checks of your edits, not from the user. Fix every blocker. A check that is unavailable, unconfirmed, partial or stale is not clean.';

async function guidanceOf({ worktree, session }: HookScope): Promise<string> {
  const styled = worktree.inScene(STYLE_WAIT_MS, ({ project, snapshot }) => conventionsOf(project, snapshot, () => {}));
  const late = delay(STYLE_WAIT_MS, undefined, { ref: false });
  const all = (await Promise.race([styled, late])) ?? [];
  let room = STYLE_CHARACTERS;
  const style = all.map(statementOf(all)).filter((statement) => (room -= statement.length) >= 0);
  return [
    agentRules(selectToolsets(['checks'])).trimEnd(),
    ...(session.tells('findings') ? [ABOUT_CHECKS] : []),
    ...(session.isOn('read_guard') ? ['- Read lines before you edit them, or the edit is turned back.'] : []),
    ...(style.length > 0 ? ['', 'House style, as measured here:', ...style.map((statement) => `- ${statement}`)] : []),
  ].join('\n');
}

async function openingOf(scope: HookScope, team: TeamChat | undefined): Promise<string | undefined> {
  const { session } = scope;
  const parts = await Promise.all([
    session.tells('rules') ? guidanceOf(scope) : undefined,
    session.isOn('context') ? recalledAtStart(scope, team) : undefined,
    team?.register().catch(logStackIfDebugging),
  ]);
  return parts.filter(Boolean).join('\n\n') || undefined;
}

function noteOwnEdits({ worktree, session, event }: HookScope, edits: readonly FileEdit[]): string[] {
  return edits.flatMap(({ file, action }) => {
    const path = worktree.pathOf(file, event.cwd);
    const text = path !== undefined && session.isOn('read_guard', path) ? textOnDisk(worktree.root, path) : undefined;
    if (path !== undefined && text !== undefined)
      session.guardOf(event.agent).noteOwnEdit(path, text, action === 'write');
    return path ?? [];
  });
}

async function replyTo(scope: HookScope, findTeamChat: TeamChatFinder | undefined): Promise<HookReply> {
  const { worktree, session, event } = scope;
  const teamChat = async (): Promise<TeamChat | undefined> =>
    event.client === undefined ? undefined : findTeamChat?.(worktree.root, event.client, event.session);
  switch (event.kind) {
    case 'start':
      if (event.isEmptied) session.forgetWhatWasSaid();
      await session.turn();
      return { context: await openingOf(scope, await teamChat()) };
    case 'prompt':
      await session.beginTurn();
      return { context: !event.isMute && session.isOn('context') ? signed(...session.notes.splice(0)) : undefined };
    case 'compact':
      session.forgetWhatWasSaid();
      if (event.transcript) void offloadTranscript(scope, event.transcript, await teamChat());
      return {};
    case 'before_read':
      return beforeRead(scope, event.read);
    case 'after_read':
      noteReads(scope, [asShellRead(event.read)]);
      return {};
    case 'before_edit':
      await session.turn();
      return guardEdits(scope, event.edits);
    case 'after_edit': {
      session.assumeTurnSinceHead();
      const paths = noteOwnEdits(scope, event.edits);
      return paths.length > 0 ? afterEdit(scope, paths) : {};
    }
    case 'before_shell':
      // A command that fails has no hook after it.
      (await session.turn()).hasActed = true;
      return commitsOrPushes(event.command) && session.isOn('commit_guard') ? guardCommit(scope) : {};
    case 'after_shell':
      noteReads(scope, readsInShell(event.command, event.cwd));
      if (bringsCommits(event.command)) await session.followHead();
      return afterEdit(scope, []);
    case 'after_tool':
      (await session.turn()).called.add(event.tool);
      await noteToolRead(scope, event.tool, event.args);
      return event.tool.endsWith('ast_grep_replace') ? afterEdit(scope, []) : {};
    case 'stop':
      return beforeStop(scope, event.isContinuation);
    default:
      return {};
  }
}

export class Hooks {
  readonly #worktree: Worktree;
  /** The least recently heard first. */
  readonly #sessions = new Map<string, AgentSession>();
  readonly #calls = new Set<string>();

  constructor(
    session: Session,
    private readonly findTeamChat?: TeamChatFinder,
  ) {
    this.#worktree = new Worktree(session);
  }

  /** It never rejects. */
  async hear(event: HookEvent): Promise<HookReply> {
    try {
      if (event.kind === 'allow_edit' || event.kind === 'toggle') return this.#obey(event);
      const session = this.#sessionNamed(event.session);
      session.overrides = { ...session.overrides, ...event.switches };
      if (session.isOff || this.#isRepeat(event)) return {};
      return {
        ...(await replyTo({ worktree: this.#worktree, session, event }, this.findTeamChat)),
        counts: session.counts,
      };
    } catch (error) {
      logStackIfDebugging(error);
      return { failure: failureOf(error).message };
    }
  }

  close(): void {
    for (const { tests } of this.#sessions.values()) tests?.stop();
  }

  #sessionNamed(name: string): AgentSession {
    const session = this.#sessions.get(name) ?? new AgentSession(this.#worktree.root);
    this.#sessions.delete(name);
    this.#sessions.set(name, session);
    for (const oldest of [...this.#sessions.keys()].slice(0, -MAX_SESSIONS)) this.#sessions.delete(oldest);
    return session;
  }

  /** Only what comes after a tool, since a guard that stayed silent the second time would be a way around it. */
  #isRepeat({ kind, call, session }: HookEvent): boolean {
    if (call === undefined || !kind.startsWith('after_')) return false;
    for (const oldest of [...this.#calls].slice(0, -MAX_REMEMBERED_CALLS)) this.#calls.delete(oldest);
    return this.#calls.size === this.#calls.add(`${session} ${kind} ${call}`).size;
  }

  #obey(event: HookEvent & { readonly kind: 'allow_edit' | 'toggle' }): HookReply {
    const sessions = event.session === '' ? [...this.#sessions.values()] : [this.#sessionNamed(event.session)];
    const latest = sessions.at(-1);
    if (!latest) return { notice: 'No agent is at work in this worktree.' };
    if (event.kind === 'allow_edit') {
      const path = this.#worktree.pathOf(event.file, event.cwd);
      if (path === undefined) return { notice: `${event.file} is outside this worktree, where no edit is guarded.` };
      for (const session of sessions) session.exemptions.add(path);
      return { notice: `The next edit of ${path} needs no read.` };
    }
    const isOn = event.what === 'all' ? latest.isOff : !latest.isOn('context');
    for (const session of sessions) {
      if (event.what === 'all') session.isOff = !isOn;
      else session.overrides = { ...session.overrides, context: isOn };
    }
    return {
      notice: `Sextant's ${event.what === 'all' ? 'hooks are' : 'notes to the model are'} ${isOn ? 'on' : 'off'} for this session.`,
    };
  }
}
