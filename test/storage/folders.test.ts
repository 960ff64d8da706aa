import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { cacheFolder, settingsFolder } from '../../src/storage/folders.js';
import { APPLICATIONS, IS_LINUX, IS_WINDOWS, homeAt } from '../support/platform.js';

const USUAL = `/home/u/${IS_WINDOWS ? 'AppData/Local' : IS_LINUX ? '.cache' : 'Library/Caches'}/sextant`;
const HOME = homeAt(resolve('/home/u'));

test.each([
  [{ SEXTANT_CACHE_DIR: '/data/index/', XDG_CACHE_HOME: resolve('/xdg') }, '/data/index'],
  [{ SEXTANT_CACHE_DIR: '~/index' }, '/home/u/index'],
  [{ SEXTANT_CACHE_DIR: '', XDG_CACHE_HOME: resolve('/xdg') }, '/xdg/sextant'],
  [{ XDG_CACHE_HOME: 'relative' }, USUAL],
  [{}, USUAL],
])('the cache folder for %j is %s', (env, folder) => {
  expect(cacheFolder({ ...HOME, ...env })).toBe(resolve(folder));
});

test.each([
  [{ SEXTANT_CONFIG_DIR: '~/settings', XDG_CONFIG_HOME: resolve('/xdg') }, '/home/u/settings'],
  [{ XDG_CONFIG_HOME: resolve('/xdg'), SEXTANT_CACHE_DIR: '/cache' }, '/xdg/sextant'],
  [{}, `/home/u/${APPLICATIONS}/sextant`],
])('the settings folder for %j is %s', (env, folder) => {
  expect(settingsFolder({ ...HOME, ...env })).toBe(resolve(folder));
});
