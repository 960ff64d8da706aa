import type { LockFormat } from '../format.js';
import { bundler } from './bundler.js';
import { cargo } from './cargo.js';
import { composer } from './composer.js';
import { go } from './go.js';
import { gradle } from './gradle.js';
import { npm } from './npm.js';
import { nuget } from './nuget.js';
import { pip, REQUIREMENTS_FILE } from './pip.js';
import { pnpm } from './pnpm.js';
import { poetry } from './poetry.js';
import { pylock } from './pylock.js';
import { uv } from './uv.js';
import { yarn } from './yarn.js';

const FORMATS: readonly (readonly [RegExp, LockFormat])[] = [
  [/(?:^|\/)(?:package-lock|npm-shrinkwrap)\.json$/, npm],
  [/(?:^|\/)pnpm-lock\.yaml$/, pnpm],
  [/(?:^|\/)yarn\.lock$/, yarn],
  [/(?:^|\/)go\.mod$/, go],
  [REQUIREMENTS_FILE, pip],
  [/(?:^|\/)pylock(?:\.[^./]+)?\.toml$/, pylock],
  [/(?:^|\/)poetry\.lock$/, poetry],
  [/(?:^|\/)uv\.lock$/, uv],
  [/(?:^|\/)Cargo\.lock$/, cargo],
  [/(?:^|\/)composer\.lock$/, composer],
  [/(?:^|\/)(?:Gemfile\.lock|gems\.locked)$/, bundler],
  [/(?:^|\/)packages(?:\.[^/]+)?\.lock\.json$/, nuget],
  [/(?:^|\/)(?:buildscript-|settings-)?gradle\.lockfile$/, gradle],
];

export function formatOf(path: string): LockFormat | undefined {
  return FORMATS.find(([pattern]) => pattern.test(path))?.[1];
}
