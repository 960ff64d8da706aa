/**
 * One session of pi: sends its events, shows the person what is theirs, and keeps the rest for the model.
 *
 * Invariant: flags and toggles are kept here and sent with every event, since the server forgets them when it idles out.
 */
import type { HookAction, HookReply } from '../../app/hooks/events.js';
import type { HookSwitches } from '../../workspace/hook-switches.js';
import { sendHookEvent } from '../hooks/send.js';
import type { PiContext } from './host.js';

const STATUS_KEY = 'sextant';

/** pi's context throws once its session has been replaced, and a refusal must not be lost over a message. */
function quietly(show: () => void): void {
  try {
    show();
  } catch {
    // No one is left to see it.
  }
}

export class PiSession {
  #switches: HookSwitches = {};
  #isOn = true;
  #showsStatus = true;
  #unsaid: string[] = [];
  #counts: HookReply['counts'];
  #lastNotice: string | undefined;
  #started: Promise<unknown> = Promise.resolve();

  /** pi does not wait for it. Later events do, so that none overtakes it. */
  start(switches: HookSwitches, context: PiContext): void {
    this.#switches = switches;
    this.#started = this.send({ kind: 'start', isEmptied: false }, context).catch(() => {});
  }

  async ask(action: HookAction, context: PiContext, call?: string): Promise<HookReply> {
    const origin = { session: context.sessionManager.getSessionId(), cwd: context.cwd, call };
    await this.#started;
    const reply = await sendHookEvent({ ...action, ...origin, client: 'pi', switches: this.#switches });
    if (reply.context) this.#unsaid.push(reply.context);
    if (reply.counts) this.#counts = reply.counts;
    quietly(() => this.#showStatus(context));
    return reply;
  }

  /** As `ask`, and shows the notice. It does nothing while the person has switched Sextant off. */
  async send(action: HookAction, context: PiContext, call?: string): Promise<HookReply> {
    const reply = this.#isOn ? await this.ask(action, context, call) : {};
    if (reply.notice) this.warn(reply.notice, context);
    else this.#lastNotice = undefined;
    return reply;
  }

  /** A server that is down would otherwise say so at every event. */
  warn(notice: string, context: PiContext): void {
    if (notice !== this.#lastNotice) quietly(() => context.ui.notify(notice, 'warning'));
    this.#lastNotice = notice;
  }

  /** What the model has yet to be told. Empty for nothing. */
  takeUnsaid(): string {
    const unsaid = this.#unsaid.splice(0).join('\n\n');
    return this.#isOn && this.#switches.context !== false ? unsaid : '';
  }

  /** Each toggle returns whether its subject is now on. */
  toggleAll(context: PiContext): boolean {
    this.#isOn = !this.#isOn;
    this.#showStatus(context);
    return this.#isOn;
  }

  toggleContext(): boolean {
    const context = this.#switches.context === false;
    this.#switches = { ...this.#switches, context };
    return context;
  }

  toggleStatus(context: PiContext): boolean {
    this.#showsStatus = !this.#showsStatus;
    this.#showStatus(context);
    return this.#showsStatus;
  }

  #showStatus({ ui }: PiContext): void {
    const counts = this.#counts && `${this.#counts.blockers} blocking, ${this.#counts.advisories} advisory`;
    const state = this.#isOn ? counts : 'off';
    ui.setStatus(STATUS_KEY, this.#showsStatus && state ? `sextant: ${state}` : undefined);
  }
}
