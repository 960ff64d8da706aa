import { settingsFolder } from '../../storage/folders.js';
import { InputError } from '../../workspace/input-error.js';

export function unusableSettingsFolder(problem: string): InputError {
  const remedy = 'set SEXTANT_CONFIG_DIR to another folder.';
  return new InputError('bad_setting', `The settings folder ${settingsFolder()} ${problem}; ${remedy}`);
}
