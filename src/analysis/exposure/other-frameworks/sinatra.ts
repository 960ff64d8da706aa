/** Sinatra's classic and modular applications, with namespaces. */
import { isGuard } from '../guards.js';
import { lineageOf } from './controllers.js';
import { joinPaths, type Plugin, type Route } from './plugin.js';
import type { Reader } from './reader.js';
import { blockOf, findAll, itemsOf, written, type Term } from './syntax/term.js';

interface Filter {
  readonly pattern: RegExp;
  readonly guards: readonly string[];
}

function isBare({ kind, receiver }: Term): boolean {
  return (kind === 'call' || kind === 'name') && !receiver;
}

function guardsIn(terms: readonly Term[]): string[] {
  return terms
    .filter((term) => isBare(term) && (isGuard(term.name) || term.name === 'protected!'))
    .map(({ name }) => name);
}

function filtersIn(body: Term, prefix: string, reader: Reader): Filter[] {
  return body.parts.filter(isBare).flatMap((call) => {
    const [first] = call.parts;
    if (call.name === 'use' && first && isGuard(written(first))) return { pattern: /^/, guards: [written(first)] };
    const block = call.name === 'before' ? blockOf(call) : undefined;
    if (!block) return [];
    const glob = prefix + (first === block ? '*' : reader.text(first));
    const pattern = glob
      .replace(/[^\w/*:]/g, '\\$&')
      .replaceAll('*', '.*')
      .replace(/:\w+/g, '[^/]+');
    const halts = findAll(block, ({ name }) => name === 'halt').map((halt) => written(halt));
    return { pattern: new RegExp(`^${pattern}$`), guards: [...guardsIn(findAll(block, isBare)), ...halts] };
  });
}

function routesIn(body: Term, prefix: string, outer: readonly Filter[], reader: Reader): Route[] {
  const filters = [...outer, ...filtersIn(body, prefix, reader)];
  return body.parts.flatMap((term): Route[] => {
    if (term.kind === 'interface' || term.kind === 'other') return routesIn(term, prefix, filters, reader);
    if (term.kind === 'type') {
      const symbol = reader.declaredBy(term);
      const others = (symbol ? lineageOf(symbol, reader) : []).filter((each) => each !== term);
      return routesIn(
        term,
        '',
        others.flatMap((each) => filtersIn(each, '', reader)),
        reader,
      );
    }
    const block = isBare(term) ? blockOf(term) : undefined;
    const [first] = term.parts;
    if (!block) return [];
    if (term.name === 'namespace')
      return routesIn(block, prefix + (first === block ? '' : reader.text(first)), filters, reader);
    if (!/^(?:get|post|put|patch|delete|options|head|link|unlink)$/.test(term.name)) return [];
    const conditions = term.parts
      .filter(({ kind, name }) => kind === 'pair' && isGuard(name))
      .map((each) => written(each));
    return (first === block ? [''] : itemsOf(first).map((path) => reader.text(path))).map((path) => {
      const name = joinPaths(prefix + path);
      const before = filters.flatMap(({ pattern, guards }) => (pattern.test(name) ? guards : []));
      const guards = [...before, ...conditions, ...guardsIn(block.parts.slice(0, 1))];
      return { method: term.name.toUpperCase(), name, term, handler: block, guards };
    });
  });
}

const SINATRA = /\brequire\s*\(?['"]sinatra\b|\bSinatra::(?:Base|Application)\b/;

/** Other libraries have `get '/path' do` too, so the file or a superclass must name Sinatra. */
function usesSinatra(file: Term, reader: Reader): boolean {
  const lineage = findAll(file, ({ kind }) => kind === 'type')
    .flatMap((type) => reader.declaredBy(type) ?? [])
    .flatMap((symbol) => lineageOf(symbol, reader));
  return [file, ...lineage].some(({ source }) => SINATRA.test(source.text));
}

export const sinatra: Plugin = {
  framework: 'sinatra',
  languages: ['ruby'],
  words: /^[ \t]*(?:get|post|put|patch|delete|namespace)\b.*(?:\bdo\b|\{)/m,
  routes: (files, reader) => files.flatMap((file) => (usesSinatra(file, reader) ? routesIn(file, '', [], reader) : [])),
};
