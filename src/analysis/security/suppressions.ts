/** The suppressions of `.sextant.yaml`. One that has expired suppresses nothing. */
import { CONFIG_FILE, type Suppression } from '../../workspace/config.js';
import { compileGlobs } from '../../workspace/globs.js';
import { readText } from '../../workspace/source-text.js';

export interface Suppressible {
  /** A rule, or an advisory with its aliases. */
  readonly ids: readonly string[];
  readonly path: string;
  /** Qualified. */
  readonly symbol?: string | undefined;
}

export class Suppressions {
  readonly expired: readonly Suppression[];
  readonly #live: readonly Suppression[];

  private constructor(all: readonly Suppression[]) {
    const today = new Date().toISOString().slice(0, 10);
    this.expired = all.filter(({ expires }) => expires < today);
    this.#live = all.filter(({ expires }) => expires >= today);
  }

  static async of(root: string): Promise<Suppressions> {
    const text = readText(root, CONFIG_FILE);
    if (!text?.includes('suppressions')) return new Suppressions([]);
    return new Suppressions((await import('../../workspace/config-parser.js')).parseSuppressions(CONFIG_FILE, text));
  }

  covering({ ids, path, symbol = '' }: Suppressible): Suppression | undefined {
    return this.#live.find(
      (each) =>
        ids.some((id) => id.toLowerCase() === each.rule.toLowerCase()) &&
        (each.paths.length === 0 || compileGlobs(each.paths)(path) === true) &&
        (each.symbol === undefined || `.${symbol}`.endsWith(`.${each.symbol}`)),
    );
  }
}
