// One tool's own git repository, HOME and index.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { editableFilesIn, saveProbe } from './probes.mjs';

// Tools and git distrust the stamp of a file that was written just now, which is not the usual state of a checkout.
const SETTLE_MS = 2500;
// Git would otherwise pack a large first commit in the background, while something is being timed.
const GIT_SETTINGS = ['user.name=Benchmark', 'user.email=bench@example.invalid', 'gc.auto=0', 'maintenance.auto=false'];

/** `fill` writes the files into the root. `planted` is a question about the last of them. */
export async function createWorkspace(scratch, tool, language, fill) {
  const folder = mkdtempSync(join(scratch, 'workspace-'));
  const [root, home] = [join(folder, 'repository'), join(folder, 'home')];
  mkdirSync(home);
  // Nothing else is inherited: NODE_OPTIONS could raise the heap's limit, and XDG folders lead out of the scratch HOME.
  const env = { PATH: process.env.PATH, HOME: home, ...tool.env({ home }) };
  fill(root);
  const files = editableFilesIn(root, language);
  const planted = saveProbe({ root, language }, files.at(-1));

  const settings = GIT_SETTINGS.flatMap((setting) => ['-c', setting]);
  const git = (...args) => execFileSync('git', [...settings, ...args], { cwd: root, env, stdio: 'pipe' });
  git('init', '-q', '-b', 'main');
  mkdirSync(join(root, '.git', 'info'), { recursive: true });
  writeFileSync(join(root, '.git', 'info', 'exclude'), '.codegraph\n');
  await sleep(SETTLE_MS);
  git('add', '-A');
  git('commit', '-q', '-m', 'Add the corpus');

  const remove = () => rmSync(folder, { recursive: true, force: true });
  return { tool, root, env, language, files, planted, indexFolder: tool.indexFolder({ root, home }), remove };
}
