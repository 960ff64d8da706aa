#!/usr/bin/env node
/**
 * Runs the bundled program with the bytecode that V8 compiled for the same command before. Compiling would otherwise
 * take as long as the answer. Invariant: a missing, damaged or foreign file of bytecode costs only that time.
 */
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { chosenCacheFolder } from '../../../app/cache-setting.js';
import { currentBuildFolder } from '../../../indexer/build-id.js';
import { loadBytecode, saveBytecode, stateOfFlags, type Bytecode } from './bytecode.js';
import { Chunks } from './chunks.js';

declare const SEXTANT_MAIN_CHUNK: number;

// A server has compiled what its first answers need by then, and may never exit in good order.
const SETTLED_MS = 5000;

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

/** The program reports a bad setting or an unusable cache in its own words. */
function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function runProgram(): void {
  const file = quietly(() => bytecodeFileFor(process.argv.slice(2)));
  const known: Bytecode = (file === undefined ? undefined : quietly(() => loadBytecode(file))) ?? new Map();
  const chunks = new Chunks(join(__dirname, 'program.chunks'), known);
  const flagsAtStart = stateOfFlags();
  const saveUnlessFailed = (): void => {
    process.off('exit', saveUnlessFailed);
    if (file === undefined || process.exitCode || chunks.compiled.size === 0 || stateOfFlags() !== flagsAtStart) return;
    const added = [...chunks.compiled].map(([number, script]) => [number, script.createCachedData()] as const);
    quietly(() => saveBytecode(file, new Map([...known, ...added])));
  };
  process.on('exit', saveUnlessFailed);
  setTimeout(saveUnlessFailed, SETTLED_MS).unref();
  chunks.load(SEXTANT_MAIN_CHUNK);
}

// A hook runs before every edit, and needs next to nothing of the program.
const isHook =
  process.argv[2] === 'hook' &&
  process.argv.length > 3 &&
  !process.argv.some((word) => word === '--help' || word === '-h');
if (isHook) createRequire(__filename)('./hook.cjs');
else runProgram();
