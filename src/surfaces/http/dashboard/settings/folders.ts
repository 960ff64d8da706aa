/** The folders that the text tools may read beside the repositories. */
import { allowFolder, disallowFolder } from '../../../../toolchain/settings/allowed-folders.js';
import { readSettings } from '../../../../toolchain/settings/settings.js';
import { text } from '../../../../toolkit/arguments.js';
import { isFolder } from '../../../../workspace/root.js';
import type { FolderSettings } from './answers.js';
import { settingsRoute, type SettingsRoute } from './settings-route.js';

function shown(): FolderSettings {
  return { folders: readSettings(undefined).allowed_folders.map((folder) => ({ folder, missing: !isFolder(folder) })) };
}

export function folderRoutes(): SettingsRoute[] {
  const path = '/folders';
  return [
    settingsRoute({
      method: 'GET',
      path,
      operationId: 'list_allowed_folders',
      summary: 'The allowed folders',
      input: {},
      answer: shown,
    }),
    settingsRoute({
      method: 'POST',
      path,
      operationId: 'allow_folder',
      summary: 'Let agents read a folder',
      input: { folder: text() },
      answer: ({ folder }) => allowFolder(folder).then(shown),
    }),
    settingsRoute({
      method: 'DELETE',
      path,
      operationId: 'disallow_folder',
      summary: 'Take a folder off the list',
      input: { folder: text() },
      answer: ({ folder }) => disallowFolder(folder).then(shown),
    }),
  ];
}
