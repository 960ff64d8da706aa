/** Each language's extractor. It is kept apart from the `Language`, so that a parser's thread loads no rules of linking. */
import type { Extractor } from './language.js';

const LOADERS: Readonly<Record<string, () => Promise<Extractor>>> = {
  typescript: async () => (await import('./typescript/dialects.js')).extractDialect,
  python: async () => (await import('./python/extract/extract.js')).createExtractor(),
  go: async () => (await import('./go/extract/extract.js')).createExtractor(),
  java: async () => (await import('./java/extract/extract.js')).createExtractor(),
  kotlin: async () => (await import('./kotlin/extract/extract.js')).createExtractor(),
  php: async () => (await import('./php/extract/extract.js')).createExtractor(),
  rust: async () => (await import('./rust/extract/extract.js')).createExtractor(),
  c: async () => (await import('./c/extract/extract.js')).extract,
  ruby: async () => (await import('./ruby/extract/extract.js')).createExtractor(),
  csharp: async () => (await import('./csharp/extract/extract.js')).createExtractor(),
};

export function loadExtractor(language: string): Promise<Extractor> {
  const load = LOADERS[language];
  if (!load) throw new Error(`No language is called ${language}.`);
  return load();
}
