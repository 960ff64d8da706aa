/** Runs the program from its file of chunks (`scripts/pack-program.mjs`), reading only those that are imported. */
import { fstatSync, openSync, readSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';

/** Where each chunk ends in the file. */
declare const SEXTANT_CHUNK_ENDS: readonly number[];

type Chunk = (load: (number: number) => object, require: NodeJS.Require, url: string) => object;

export class Chunks {
  /** The chunks that had to be compiled from their source. */
  readonly compiled = new Map<number, Script>();
  readonly #exports = new Map<number, object>();
  readonly #url: string;
  /** It stays open, so that a server still finds its own chunks once the package has been upgraded. */
  readonly #descriptor: number;

  constructor(
    private readonly file: string,
    private readonly bytecode: ReadonlyMap<number, Uint8Array>,
  ) {
    this.#url = pathToFileURL(file).href;
    this.#descriptor = openSync(file, 'r');
  }

  readonly load = (number: number): object => {
    let exports = this.#exports.get(number);
    if (!exports) this.#exports.set(number, (exports = this.#compile(number)(this.load, require, this.#url)));
    return exports;
  };

  #compile(number: number): Chunk {
    const start = SEXTANT_CHUNK_ENDS[number - 1] ?? 0;
    const source = Buffer.allocUnsafe((SEXTANT_CHUNK_ENDS[number] ?? start) - start);
    // A copy over the file, unlike a rename, changes what the descriptor reads.
    if (fstatSync(this.#descriptor).size !== SEXTANT_CHUNK_ENDS.at(-1))
      throw new Error(`${this.file} is of another build, or cut short; restart Sextant, or else install it again.`);
    readSync(this.#descriptor, source, 0, source.length, start);
    const options = { filename: `${this.file}#${number}`, cachedData: this.bytecode.get(number) };
    const script = new Script(source.toString('latin1'), options);
    if (script.cachedDataRejected !== false) this.compiled.set(number, script);
    return script.runInThisContext() as Chunk;
  }
}
