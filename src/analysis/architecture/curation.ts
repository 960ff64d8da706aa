/** What people do with proposals and links, and no tool does: write one out, withdraw one, remove a link. */
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Project } from '../../indexer/derived/project.js';
import { closeProposal, deleteLink, proposalsIn, type ProposalRow } from '../../records/architecture.js';
import { InputError } from '../../workspace/input-error.js';
import { toWorkspacePath } from '../../workspace/paths.js';
import { recordsOf } from '../records.js';
import type { Catalog } from './catalog.js';
import { fileFor, folderFor } from './proposal-file.js';

async function openProposal(project: Project, id: string): Promise<ProposalRow> {
  const records = recordsOf(project);
  const row = (await records.read((db) => proposalsIn(db, records.scope))).find((each) => each.id === id);
  if (!row)
    throw new InputError(
      'unknown_record',
      `No proposal has the id "${id}"; sextant architecture proposals lists them.`,
    );
  if (row.state === 'open') return row;
  throw new InputError(
    'proposal_closed',
    `${id} was ${row.path === null ? 'withdrawn' : `written to ${row.path}`} already.`,
  );
}

async function close(project: Project, id: string, end: Pick<ProposalRow, 'state' | 'path'>): Promise<void> {
  const records = recordsOf(project);
  if (!(await records.write((db) => closeProposal(db, records.scope, id, end))))
    throw new InputError('proposal_closed', `${id} has just been written out or withdrawn by someone else.`);
}

export async function withdrawProposal(project: Project, id: string): Promise<void> {
  await openProposal(project, id);
  await close(project, id, { state: 'withdrawn', path: null });
}

export async function removeLink(project: Project, id: string): Promise<void> {
  const records = recordsOf(project);
  if (!(await records.write((db) => deleteLink(db, records.scope, id))))
    throw new InputError('unknown_link', `No link has the id "${id}"; architecture_get lists those of a record.`);
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** It never replaces a file, and leaves none if the proposal cannot be marked as written. */
export async function writeProposal(
  project: Project,
  catalog: Catalog,
  id: string,
  options: { readonly folder?: string | undefined; readonly isDryRun?: boolean | undefined },
): Promise<{ path: string; text: string }> {
  const { root } = project;
  const row = await openProposal(project, id);
  const folder = toWorkspacePath(root, options.folder ?? folderFor(row, catalog));
  const file = fileFor(row, catalog, {
    folder,
    names: namesIn(join(root, folder)),
    day: new Date().toISOString().slice(0, 10),
  });
  if (options.isDryRun) return file;
  try {
    mkdirSync(join(root, folder), { recursive: true });
    writeFileSync(join(root, file.path), file.text, { flag: 'wx' });
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    const cause =
      code === 'EEXIST' && syscall === 'open' ? 'exists, and is left as it is' : `cannot be written (${code})`;
    throw new InputError('not_written', `${file.path} ${cause}; choose another folder with --folder.`);
  }
  try {
    await close(project, id, { state: 'written', path: file.path });
  } catch (error) {
    rmSync(join(root, file.path));
    throw error;
  }
  return file;
}
