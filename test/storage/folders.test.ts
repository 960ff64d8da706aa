import { expect, test } from 'vitest';
import { cacheFolder, settingsFolder } from '../../src/storage/folders.js';

const USUAL = process.platform === 'darwin' ? '/home/u/Library/Caches/sextant' : '/home/u/.cache/sextant';

test.each([
  [{ SEXTANT_CACHE_DIR: '/data/index/', XDG_CACHE_HOME: '/xdg' }, '/data/index'],
  [{ SEXTANT_CACHE_DIR: '~/index' }, '/home/u/index'],
  [{ SEXTANT_CACHE_DIR: '', XDG_CACHE_HOME: '/xdg' }, '/xdg/sextant'],
  [{ XDG_CACHE_HOME: 'relative' }, USUAL],
  [{}, USUAL],
])('the cache folder for %j is %s', (env, folder) => {
  expect(cacheFolder({ HOME: '/home/u', ...env })).toBe(folder);
});

test.each([
  [{ SEXTANT_CONFIG_DIR: '~/settings', XDG_CONFIG_HOME: '/xdg' }, '/home/u/settings'],
  [{ XDG_CONFIG_HOME: '/xdg', SEXTANT_CACHE_DIR: '/cache' }, '/xdg/sextant'],
  [{}, process.platform === 'darwin' ? '/home/u/Library/Application Support/sextant' : '/home/u/.config/sextant'],
])('the settings folder for %j is %s', (env, folder) => {
  expect(settingsFolder({ HOME: '/home/u', ...env })).toBe(folder);
});
