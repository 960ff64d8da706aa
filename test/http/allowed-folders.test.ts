import { join } from 'node:path';
import { expect, test } from 'vitest';
import { httpSettingsOf } from '../../src/surfaces/http/settings.js';
import { saveSettings } from '../support/models.js';
import { temporaryFolder, unpack } from '../support/txtar.js';
import { SHOP } from '../surfaces/built.js';
import { serve } from './support.js';

async function readsNotes(flags: object) {
  const notes = unpack('-- diary.txt --\nhunter2', { useGit: false });
  const { post } = await serve({ root: unpack(SHOP), ...flags });
  saveSettings(process.env, { allowed_folders: [notes] });
  return JSON.stringify((await post('/tools/read_file_by_lines', { file_path: join(notes, 'diary.txt') })).body);
}

test("the user's allowed folders are served only by a server that is theirs alone, and not confined", async () => {
  expect(await readsNotes({})).toContain('hunter2');
  for (const flags of [
    { repos: ['.'] },
    { allowedWorkspaceRoot: [temporaryFolder()] },
    { isCodeDevIntel: true },
    { allowedHost: ['proxy.invalid'] },
  ])
    expect(await readsNotes(flags)).toMatch(/Access denied.*reads its repositories alone/);
  expect(httpSettingsOf({ host: '0.0.0.0' }, { SEXTANT_API_KEY: 'key' }).isShared).toBe(true);
});
