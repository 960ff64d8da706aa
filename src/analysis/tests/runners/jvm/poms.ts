/** The little that commands need from Maven's project files: which lists which as a module, and their plugins. */
import { posix } from 'node:path';
import { foldersAbove } from '../../../../workspace/paths.js';
import { perCheckout, type Checkout } from '../../checkout.js';

/** A project's own settings, or those of one of its profiles. */
interface Section {
  readonly text: string;
  readonly profiles: readonly string[];
}

export interface Module {
  readonly folder: string;
  /** The folder of the outermost project that builds it. */
  readonly root: string;
  /** Those without which it is not built. */
  readonly profiles: readonly string[];
  /** Its folder, and those of the projects that list it, outwards. */
  readonly chain: readonly string[];
}

// A managed plugin does not run until a project lists it.
const INERT = /<!--[^]*?-->|<(pluginManagement|reporting)>[^]*?<\/\1>/g;
const PROFILE = /<profile>[^]*?<\/profile>/g;

const sectionsOf = perCheckout((checkout, folder): readonly Section[] => {
  const text = checkout.text(folder, 'pom.xml').replace(INERT, '');
  const profiles = (text.match(PROFILE) ?? []).map((profile): Section => {
    const id = /<id>\s*([^<]*?)\s*<\/id>/.exec(profile.replace(/<(build|\w*[rR]epositories)>[^]*?<\/\1>/g, ''))?.[1];
    return { text: profile, profiles: id === undefined || /<activeByDefault>\s*true/.test(profile) ? [] : [id] };
  });
  return [{ text: text.replace(PROFILE, ''), profiles: [] }, ...profiles];
});

function lists({ text }: Section, folder: string, module: string): boolean {
  return [...text.matchAll(/<(?:module|subproject)>\s*([^<]*?)(?:\/pom\.xml)?\s*</g)].some(
    ([, listed = '']) => posix.resolve('/', folder, listed) === `/${module}`,
  );
}

export const moduleIn = perCheckout((checkout, folder): Module => {
  for (const above of folder === '' ? [] : foldersAbove(folder)) {
    const section = sectionsOf(checkout, above).find((each) => lists(each, above, folder));
    if (!section) continue;
    const { root, profiles, chain } = moduleIn(checkout, above);
    return { folder, root, profiles: [...profiles, ...section.profiles], chain: [folder, ...chain] };
  }
  return { folder, root: folder, profiles: [], chain: [folder] };
});

/** The nearest mention of a plugin: its element, and the profile that it is in. */
export function pluginOf(checkout: Checkout, { chain }: Module, artifact: string): Section | undefined {
  const mentions = chain
    .flatMap((folder) => sectionsOf(checkout, folder))
    .flatMap(({ text, profiles }) => {
      const element = text.match(/<plugin>[^]*?<\/plugin>/g)?.find((each) => each.includes(`>${artifact}<`));
      return element === undefined ? [] : { text: element, profiles };
    });
  return mentions.find(({ profiles }) => profiles.length === 0) ?? mentions[0];
}
