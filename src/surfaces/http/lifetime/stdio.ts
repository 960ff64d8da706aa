/** `--stdio`: what a server would serve at /mcp, within the same workspace roots, on stdin and stdout. */
import { untilDismissed } from '../../mcp/lifetime.js';
import { serveConnection, serverSession } from '../../mcp/stdio-connection.js';
import { chatOfProcess } from '../../mcp/stdio.js';
import { Service } from '../service.js';
import { serviceSettingsOf, type ServeFlags } from '../settings.js';

/** Resolves once the client has gone and the index is saved. */
export async function runOverStdio(flags: ServeFlags): Promise<void> {
  // The only caller is the program that started it, as with `sextant mcp`.
  const service = new Service(serviceSettingsOf({ ...flags, allowWrite: true }));
  const settings = { ...service.forMcp(), session: chatOfProcess() };
  await Promise.race([
    serveConnection((send) => serverSession(settings, () => void service.warmUp(), send)),
    untilDismissed(),
  ]);
  await service.close();
}
