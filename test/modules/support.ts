import { openProject } from '../support/ask.js';

type Listed = { file: string }[];

/** A project with the two tools' answers as plain lists. */
export async function openModules(archive: string, options = {}) {
  const project = await openProject(archive, options);
  const dependencies = (file: string, args = {}) =>
    project.data('dependency_graph', { file, max_tokens: 20_000, ...args });
  const impact = (args: object) => project.data('impacted_files', { max_tokens: 20_000, ...args });
  const sorted = (files: Listed) => files.map(({ file }) => file).sort();
  return {
    ...project,
    dependencies,
    impact,
    dependsOn: async (file: string, args = {}) => sorted((await dependencies(file, args)).dependencies),
    impactedBy: async (...changed: string[]) => {
      const [symbols, files] = [true, false].map((isSymbol) =>
        changed.filter((each) => each.includes('#') === isSymbol),
      );
      return sorted((await impact({ changed_files: files, changed_symbols: symbols })).impacted);
    },
    unresolvedIn: async (file: string, args = {}) =>
      (await dependencies(file, args)).unresolved.map(
        ({ specifier, reason }: Record<string, string>) => `${specifier} ${reason}`,
      ),
  };
}

export function emptyFiles(paths: string[], text = '') {
  return paths.map((path) => `-- ${path} --\n${text}`).join('\n');
}
