// Builds the dashboard, and the script and style of the offline map.
import { join } from 'node:path';
import { build } from 'vite';
import { root } from './project.mjs';

const SHARED = {
  configFile: false,
  root: join(root, 'dashboard'),
  logLevel: 'warn',
  // Vite takes this from the environment, where a test runner has put another value.
  define: { 'process.env.NODE_ENV': '"production"' },
  oxc: { jsx: { runtime: 'automatic', development: false } },
};
const OUTPUT = {
  emptyOutDir: true,
  reportCompressedSize: false,
  // The graph library is one chunk, and only the pages that draw load it.
  chunkSizeWarningLimit: 1000,
  // Directives such as "use client" mean nothing outside a server's rendering.
  rolldownOptions: { onLog: (level, log, usual) => log.code !== 'MODULE_LEVEL_DIRECTIVE' && usual(level, log) },
};

/** Gives the files that put code into the result. */
export async function buildDashboard(folder) {
  const results = await Promise.all([
    build({ ...SHARED, build: { ...OUTPUT, outDir: join(folder, 'dashboard'), modulePreload: { polyfill: false } } }),
    build({
      ...SHARED,
      build: {
        ...OUTPUT,
        outDir: join(folder, 'offline-map'),
        lib: {
          entry: 'src/offline-map.tsx',
          formats: ['iife'],
          name: 'map',
          fileName: () => 'map.js',
          cssFileName: 'map',
        },
      },
    }),
  ]);
  return results.flat().flatMap(({ output }) => output.flatMap((chunk) => chunk.moduleIds ?? []));
}
