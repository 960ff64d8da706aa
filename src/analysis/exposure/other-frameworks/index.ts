/** The HTTP routes of frameworks for Java, Kotlin, Rust, C#, PHP and Ruby. */
import { withSecretsHidden } from '../../../facts/secret-forms.js';
import type { IndexedFile } from '../../../graph/file-set.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import type { SymbolTable } from '../../../graph/symbol-table.js';
import type { Pacer } from '../../../indexer/progress.js';
import type { Exposure } from '../model.js';
import { aspNet } from './aspnet.js';
import { jaxRs, spring } from './jvm.js';
import { ktor } from './ktor.js';
import { laravel } from './laravel.js';
import { slim, symfony } from './php.js';
import type { Plugin, Route } from './plugin.js';
import { rails } from './rails.js';
import { Reader } from './reader.js';
import { actixWeb, axum } from './rust.js';
import { sinatra } from './sinatra.js';
import { lineOf, positionOf, type Term } from './syntax/term.js';

const PLUGINS = [spring, jaxRs, ktor, axum, actixWeb, aspNet, symfony, laravel, slim, rails, sinatra];

/** A file keeps its symbol table for as long as its content hash is the same. */
const pluginsByFile = new WeakMap<SymbolTable, readonly Plugin[]>();

function pluginsFor({ info, symbols }: IndexedFile, snapshot: Snapshot): readonly Plugin[] {
  let plugins = pluginsByFile.get(symbols);
  if (plugins) return plugins;
  plugins = PLUGINS.filter(({ languages }) => languages.some((language) => language === info.language));
  const text = plugins.length > 0 ? snapshot.linesOf(info.path).join('\n') : '';
  pluginsByFile.set(symbols, (plugins = plugins.filter(({ words }) => words.test(text))));
  return plugins;
}

function exposureOf(framework: string, { method, name, term, handler, guards }: Route): Exposure {
  const block = handler && 'source' in handler ? handler : undefined;
  return {
    kind: 'http',
    framework,
    method,
    name,
    path: term.source.path,
    line: lineOf(term),
    handlers: handler && 'id' in handler ? [handler] : [],
    inline: block && { startLine: lineOf(block), endLine: positionOf(block.source, block.end - 1).line },
    guards: [...new Set(guards.map(withSecretsHidden))],
  };
}

/** Code that is nested deeply enough to overflow the stack costs only its own routes. */
function unlessTooDeep<Result>(subject: string, reader: Reader, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    reader.incomplete.add(`${subject}: nested too deeply to read`);
    return undefined;
  }
}

export async function otherExposures(
  snapshot: Snapshot,
  pacer: Pacer,
): Promise<{ exposures: readonly Exposure[]; incomplete: readonly string[] }> {
  const reader = new Reader(snapshot);
  const present = new Set<string>();
  const candidates = new Map<Plugin, IndexedFile[]>(PLUGINS.map((plugin) => [plugin, []]));
  for (const file of snapshot.files.all()) {
    if (file.info.isTest || file.info.isVendored || file.info.isGenerated) continue;
    if (pacer.isDue) await pacer.pause();
    present.add(file.info.language);
    for (const plugin of pluginsFor(file, snapshot)) candidates.get(plugin)?.push(file);
  }
  const exposures = new Map<string, Exposure>();
  for (const [plugin, files] of candidates) {
    if (files.length === 0) continue;
    for (const language of plugin.languages) if (present.has(language)) await reader.load(language);
    const terms: Term[] = [];
    for (const { info } of files) {
      if (pacer.isDue) await pacer.pause();
      if (info.errorLines.length > 0) reader.incomplete.add(`${info.path}: has syntax errors`);
      const term = unlessTooDeep(info.path, reader, () => reader.fileAt(info.path));
      if (term) terms.push(term);
    }
    for (const route of unlessTooDeep(plugin.framework, reader, () => plugin.routes(terms, reader)) ?? []) {
      const exposure = exposureOf(plugin.framework, route);
      const { method, name, path, line, guards } = exposure;
      exposures.set(JSON.stringify([method, name, path, line, guards]), exposure);
    }
  }
  return { exposures: [...exposures.values()], incomplete: [...reader.incomplete] };
}
