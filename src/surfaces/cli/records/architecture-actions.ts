/** The work of `sextant architecture`. */
import { catalogOf } from '../../../analysis/architecture/catalog.js';
import { removeLink, withdrawProposal, writeProposal } from '../../../analysis/architecture/curation.js';
import { toolNamed } from '../../../app/tools/catalog.js';
import type { Answer } from '../../../app/types.js';
import type { ToolContext, ToolForOne } from '../../../toolkit/tool.js';
import type { JsonFlag } from '../conventions.js';
import { print } from '../output.js';
import { withRepository } from '../with-repository.js';

type Root = string | undefined;

// A person's terminal has no context to spare, so it gets the largest answer there is.
const MAX_TOKENS = 20_000;

function run(root: Root, { json }: JsonFlag, work: (context: ToolContext) => Promise<Answer>): Promise<void> {
  return withRepository(
    root,
    (repository, options) => repository.inspect(work, options),
    ({ text, data }) => print(json ? JSON.stringify(data) : text),
  );
}

export function show(root: Root, tool: string, args: Record<string, unknown>, flags: JsonFlag): Promise<void> {
  return run(
    root,
    flags,
    (toolNamed(tool) as ToolForOne).prepare({ ...args, max_tokens: MAX_TOKENS }, flags.json ? 'json' : 'text'),
  );
}

export function write(root: Root, id: string, flags: JsonFlag & { folder?: string; dryRun?: boolean }): Promise<void> {
  const { folder, dryRun = false } = flags;
  return run(root, flags, async ({ project, snapshot }) => {
    const { path, text } = await writeProposal(project, await catalogOf(project, snapshot), id, {
      folder,
      isDryRun: dryRun,
    });
    return {
      text: dryRun
        ? `Would write ${path}:\n\n${text}`
        : `Wrote ${path}. Read it, set its status if it is accepted, and commit it.`,
      data: { id, file: path, is_written: !dryRun, text },
    };
  });
}

export function withdraw(root: Root, id: string, flags: JsonFlag): Promise<void> {
  return run(root, flags, async ({ project }) => {
    await withdrawProposal(project, id);
    return { text: `Withdrew ${id}.`, data: { id, state: 'withdrawn' } };
  });
}

export function unlink(root: Root, id: string, flags: JsonFlag): Promise<void> {
  return run(root, flags, async ({ project }) => {
    await removeLink(project, id);
    return { text: `Removed ${id}.`, data: { id, is_removed: true } };
  });
}
