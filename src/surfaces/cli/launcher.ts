#!/usr/bin/env node
/**
 * Runs the bundled program with the bytecode that V8 compiled for the same command before. Compiling would otherwise
 * take as long as the answer. Invariant: a missing, damaged or foreign file of bytecode costs only that time.
 */
import { closeSync, fstatSync, mkdirSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { chosenCacheFolder } from '../../app/cache-setting.js';
import { currentBuildFolder } from '../../indexer/build-id.js';

declare const SEXTANT_PROGRAM_CHECKSUM: number;

// A server has compiled what its first answers need by then, and may never exit in good order.
const SETTLED_MS = 5000;
const CHECKSUM_BYTES = 4;
const OTHERS_ACCESS = 0o077;

function commandIn(words: readonly string[]): string | undefined {
  const command = words.find((word, at) => /^[a-z-]+$/.test(word) && word[0] !== '-' && words[at - 1] !== '--root');
  if (command === undefined || words.includes('--help') || words.includes('-h')) return undefined;
  // These run other code than the server, whose bytecode they would stand in for.
  if (command === 'mcp' && words.some((word) => /^(?:(?:un)?install|agents-md)$/.test(word))) return undefined;
  return command;
}

function bytecodeFileFor(words: readonly string[]): string | undefined {
  const [command, cache, compileCache] = [commandIn(words), chosenCacheFolder(), process.env.NODE_COMPILE_CACHE];
  if (!cache) return undefined;
  const name = `${command ?? 'other'}-${process.versions.modules}`;
  // Node's own setting for where compiled code is kept. There it outlives a throwaway cache.
  if (compileCache) return resolve(compileCache, 'sextant', name);
  return command === undefined ? undefined : join(currentBuildFolder(cache), 'bytecode', name);
}

/** V8 checks neither the bytes nor that they are of this source. */
function checksumOf(bytecode: Uint8Array): number {
  return crc32(bytecode, SEXTANT_PROGRAM_CHECKSUM);
}

function load(file: string): Buffer | undefined {
  const descriptor = openSync(file, 'r');
  try {
    // Bytecode is a program, so it must be as this user wrote it, and not as a checkout or an archive leaves files.
    const { uid, mode } = fstatSync(descriptor);
    if (process.getuid && (uid !== process.getuid() || (mode & OTHERS_ACCESS) !== 0)) return undefined;
    const bytes = readFileSync(descriptor);
    const bytecode = bytes.subarray(0, -CHECKSUM_BYTES);
    return bytes.readUInt32LE(bytecode.length) === checksumOf(bytecode) ? bytecode : undefined;
  } finally {
    closeSync(descriptor);
  }
}

function save(file: string, script: Script): void {
  // Not recursive: where there is no index, as after `cache clear --all`, nothing is stored.
  quietly(() => mkdirSync(dirname(file), { mode: 0o700 }));
  const draft = `${file}.${process.pid}`;
  const descriptor = openSync(draft, 'wx', 0o600);
  try {
    const [bytecode, checksum] = [script.createCachedData(), Buffer.alloc(CHECKSUM_BYTES)];
    checksum.writeUInt32LE(checksumOf(bytecode));
    writeFileSync(descriptor, Buffer.concat([bytecode, checksum]));
    renameSync(draft, file);
  } finally {
    closeSync(descriptor);
    rmSync(draft, { force: true });
  }
}

/** The program reports a bad setting or an unusable cache in its own words. */
function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function runProgram(): void {
  const program = join(__dirname, 'program.cjs');
  const file = quietly(() => bytecodeFileFor(process.argv.slice(2)));
  const cachedData = file === undefined ? undefined : quietly(() => load(file));
  // The build writes it in ASCII, as one function.
  const script = new Script(readFileSync(program, 'latin1'), { filename: program, cachedData });
  if (file !== undefined && script.cachedDataRejected !== false) {
    const saveUnlessFailed = (): void => {
      process.off('exit', saveUnlessFailed);
      if (!process.exitCode) quietly(() => save(file, script));
    };
    process.on('exit', saveUnlessFailed);
    setTimeout(saveUnlessFailed, SETTLED_MS).unref();
  }
  (script.runInThisContext() as (require: NodeJS.Require, url: string) => void)(require, pathToFileURL(program).href);
}

// A hook runs before every edit, and needs next to nothing of the program.
const isHook =
  process.argv[2] === 'hook' &&
  process.argv.length > 3 &&
  !process.argv.some((word) => word === '--help' || word === '-h');
if (isHook) createRequire(__filename)('./hook.cjs');
else runProgram();
