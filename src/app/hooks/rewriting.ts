/** Formats and fixes files with the project's own tools. Invariant: a file that has changed meanwhile is left as it is. */
import { engineOf } from '../../analysis/checks/engine.js';
import type { Scene } from '../../analysis/checks/scene.js';
import { withoutSecrets } from '../../analysis/documents/secrets.js';
import { rewritersFor } from '../../toolchain/checks/runners/index.js';
import { readUnlinked, writeAll } from '../../workspace/rewriting/transaction.js';
import type { AgentSession } from './agent-session.js';

export interface Rewritten {
  readonly paths: readonly string[];
  /** What did not run or failed, and why. */
  readonly problems: readonly string[];
}

// All of it must end well before a client gives up on its hook.
const TIME_LIMIT_MS = 20_000;

export async function rewriteFiles(scene: Scene, session: AgentSession, paths: readonly string[]): Promise<Rewritten> {
  const [{ health }, signal] = [engineOf(scene.project), AbortSignal.timeout(TIME_LIMIT_MS)];
  const rewriters = rewritersFor(scene).filter(({ name }) => !scene.settings.disabled?.includes(name));
  const [changed, problems] = [[] as string[], new Set<string>()];
  const fail = (name: string, cause: string): void => {
    health.noteDegradation(name, cause);
    problems.add(`${name}: ${withoutSecrets(cause)}`);
  };
  for (const path of paths.filter((each) => scene.isOwn(each))) {
    const own = rewriters.filter((rewriter) => session.isOn(rewriter.kind, path) && rewriter.covers(path));
    const before = own.length > 0 ? readUnlinked(scene.root, path) : undefined;
    if (!before) continue;
    let after: Uint8Array = before;
    for (const rewriter of own) {
      const obstacle = scene.obstacleTo({ needsTrust: true, locate: () => rewriter.locate() });
      try {
        if (obstacle === undefined) after = await rewriter.rewrite(path, after, signal);
        else fail(rewriter.name, obstacle);
      } catch (error) {
        fail(rewriter.name, `${path}: ${signal.aborted ? 'ran out of time' : (error as Error).message.split('\n')[0]}`);
      }
    }
    if (before.equals(after)) continue;
    try {
      writeAll(scene.root, [{ path, before, after: Buffer.from(after) }]);
      changed.push(path);
    } catch (error) {
      fail('format', (error as Error).message.replace(/;.*/, ', so it was left as it is'));
    }
  }
  return { paths: changed, problems: [...problems] };
}
