/** Tries a key on a team server. It registers no chat, since only a client can name one, and so calls no tool. */
import { InputError } from '../../../workspace/input-error.js';
import { mcpPathFor } from '../../remote/agent-access.js';
import { Connection } from '../../remote/connection.js';
import { valueAt } from '../formats/format.js';

/** How many tools it lists. Throws `InputError` with the server's own refusal. */
export async function toolsServedBy(
  server: string,
  key: string,
  toolsets: readonly string[],
  limitMs: number,
): Promise<number> {
  const signal = AbortSignal.timeout(limitMs);
  const body = { jsonrpc: '2.0', id: 1, method: 'tools/list' };
  const reply = await new Connection(server, key)
    .ask('POST', mcpPathFor(toolsets), { body, signal })
    .catch((error: unknown) => {
      throw signal.aborted ? new InputError('unreachable', `${server} gave no answer in ${limitMs / 1000} s.`) : error;
    });
  const tools = valueAt(reply, ['result', 'tools']);
  if (Array.isArray(tools)) return tools.length;
  throw new InputError('bad_response', `${server} lists no tools; is it a Sextant team server?`);
}
