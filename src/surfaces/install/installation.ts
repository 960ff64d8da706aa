/** The Node and the script that are running now, by names that an entry can keep. */
import { assetPath } from '../../languages/common/asset-path.js';
import { targetOf } from './formats/text-file.js';

export interface Installation {
  readonly node: string;
  readonly script: string;
}

/** Homebrew and Snap delete a version's folder at the next upgrade, and keep a link that follows it. */
export function lastingNameOf(program: string): string {
  const link = program
    .replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/')
    .replace(/(\/snap\/[^/]+)\/\d+\//, '$1/current/');
  return targetOf(link) === targetOf(program) ? link : program;
}

export function thisInstallation(): Installation {
  return { node: lastingNameOf(process.execPath), script: assetPath('cli.cjs') };
}

/** Whether it lies in the cache of `npx` or a similar runner, which may be cleared at any time. */
export function isTransient({ script }: Installation): boolean {
  return /[\\/](?:_npx|dlx|dlx-\d+|bunx-[^\\/]+)[\\/]/.test(script);
}
