/** The extension that pi loads. It starts nothing: the first event of a session starts the resident server. */
import { registerCommands } from './commands.js';
import { followEvents } from './hooks.js';
import type { PiApi } from './host.js';
import { PiSession } from './session.js';
import { registerTools } from './tools.js';

export default function sextant(pi: PiApi): void {
  const session = new PiSession();
  followEvents(pi, session, registerTools(pi));
  registerCommands(pi, session);
}
