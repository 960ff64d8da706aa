import { documentsOf } from '../../src/analysis/documents/documents.js';
import { openProject } from '../support/ask.js';

export async function openDocuments(archive: string) {
  const project = await openProject(archive);
  const documents = () => documentsOf(project.project, project.snapshot());
  const entry = async (id: string) =>
    (await documents()).files.flatMap(({ entries }) => entries).find((each) => each.id === id)!;
  return {
    ...project,
    documents,
    /** `start-end kind key` for each entry of a file's outline. */
    outline: async (path: string) =>
      (await documents())
        .file(path)!
        .entries.filter(({ isDetail }) => !isDetail)
        .map(({ startLine, endLine, kind, key }) => `${startLine}-${endLine} ${kind} ${key}`),
    /** The ids that a file's mentions resolve to, with `?` after a guess. */
    targets: async (path: string) => {
      const all = await documents();
      const sites = all
        .file(path)!
        .entries.flatMap((each) => each.mentions.map((mention) => ({ entry: each, mention })));
      return sites.flatMap((site) =>
        all.resolve(site).map(({ target, isGuess }) => {
          const id = 'symbol' in target ? target.symbol.id : 'entry' in target ? target.entry.id : target.path;
          return `${site.mention.line} ${id}${isGuess ? '?' : ''}`;
        }),
      );
    },
    uses: async (id: string) =>
      (await documents())
        .usesOf(await entry(id))
        .map(
          (use) =>
            `${use.entry.file.path}:${use.mention.line}${use.reach ? ` ${use.reach}` : ''}${use.isGuess ? '?' : ''}`,
        ),
  };
}
