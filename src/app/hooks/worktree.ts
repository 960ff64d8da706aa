/** What the parts of the hooks need of the repository that they watch over. */
import { engineOf } from '../../analysis/checks/engine.js';
import type { Scene } from '../../analysis/checks/scene.js';
import { realPathWithin } from '../../workspace/paths.js';
import { absolutePathOf } from '../../workspace/root.js';
import type { Session } from '../session.js';
import type { Answer } from '../types.js';

export class Worktree {
  readonly root: string;

  constructor(private readonly session: Session) {
    this.root = session.own().root;
  }

  /** Undefined for a file outside it. The file may not exist yet. */
  pathOf(file: string, cwd: string): string | undefined {
    return realPathWithin(this.root, absolutePathOf(file.replaceAll('\\', '/'), cwd));
  }

  /** Undefined if the index is not ready within that time. `work` itself is not cut short. */
  async inScene<Result>(waitMs: number, work: (scene: Scene) => Result | Promise<Result>): Promise<Result | undefined> {
    const signal = AbortSignal.timeout(waitMs);
    try {
      return await this.session
        .own()
        .inspect(({ project, snapshot }) => work(engineOf(project).sceneOf(snapshot)), { signal });
    } catch (error) {
      if (error === signal.reason) return undefined;
      throw error;
    }
  }

  /** Undefined if it fails or takes longer. A hook then goes without. */
  ask(tool: string, args: object, waitMs: number): Promise<Answer | undefined> {
    return this.session.call(tool, args, { signal: AbortSignal.timeout(waitMs) }).catch(() => undefined);
  }
}
