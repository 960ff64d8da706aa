/** Which of Cargo's targets a file is compiled into, under which module path, and with which features. */

import { filesInFolder } from '../../../../graph/imports.js';
import { pathBelow } from '../../../../languages/common/module-paths.js';
import { Manifests, type CrateHost, type Package } from '../../../../languages/rust/modules/manifests.js';
import { ModuleTree } from '../../../../languages/rust/modules/module-tree.js';
import { folderOf } from '../../../../workspace/paths.js';
import { perCheckout, type Checkout } from '../../checkout.js';
import { distinct } from '../lists.js';

const FOUND_BY_FOLDER = /^(?:src\/(bin)|(test|example)s|(bench)es)\/([^/]+?)(?:\/main)?\.rs$/;

export interface Placement {
  readonly owner: Package;
  /** What selects the target, such as `--test api`. */
  readonly flags: readonly string[];
  readonly modulePath: readonly string[];
  readonly features: readonly string[];
}

const cratesOf = perCheckout((checkout) => {
  const { snapshot } = checkout;
  const host: CrateHost = {
    hasFile: (path) => checkout.has('', path),
    readText: (path) => checkout.text('', path),
    headerOf: (path) => snapshot.files.get(path)?.info.header,
    filesIn: (folder) => filesInFolder(snapshot, folder).map(({ path }) => path),
    // The linker has reported the problems of manifests already.
    warn: () => {},
    memoize(compute) {
      const remembered = perCheckout((_, key) => compute(key));
      return (key) => remembered(checkout, key);
    },
  };
  const manifests = new Manifests(host);
  return { manifests, tree: new ModuleTree(host, manifests) };
});

export function packageOf(checkout: Checkout, path: string): Package | undefined {
  return cratesOf(checkout, '').manifests.packageAround(folderOf(path));
}

/** The features that `cfg` attributes ask for. Of alternatives, all are taken. */
function featuresIn(text: string): string[] {
  return [...text.matchAll(/^\s*#!?\[cfg\(([^\]]*)\)\]/gm)].flatMap(([, condition = '']) =>
    [...condition.replace(/not\((?:[^()]|\([^()]*\))*\)/g, '').matchAll(/feature\s*=\s*"([^"]+)"/g)].flatMap(
      ([, feature]) => feature ?? [],
    ),
  );
}

/** The attributes of a file as a whole, and those above each line that matches. */
function attributesAbove(text: string, item: string): string {
  const pattern = new RegExp(String.raw`^\s*#!\[[^\]]*\]|(?:^[ \t]*#\[[^\]]*\]\s*?\n)*^[ \t]*${item}`, 'gm');
  return text.match(pattern)?.join('\n') ?? '';
}

function targetOf(owner: Package, root: string): { flags: string[]; features: readonly string[] } | undefined {
  if (root === owner.library.path) return { flags: ['--lib'], features: [] };
  const relative = pathBelow(owner.folder, root) ?? '';
  const [, bin, other, bench, stem] = FOUND_BY_FOLDER.exec(relative) ?? [];
  const [kind, name] = relative === 'src/main.rs' ? ['bin', owner.name] : [bin ?? other ?? bench, stem];
  const listed = owner.targets.find((each) =>
    each.path === undefined ? each.kind === kind && each.name === name : each.path === root,
  );
  if (listed) return { flags: [`--${listed.kind}`, listed.name], features: listed.features };
  return kind && name ? { flags: [`--${kind}`, name], features: [] } : undefined;
}

/** Undefined for a file that no target includes. */
export function placementOf(checkout: Checkout, path: string): Placement | undefined {
  const { tree } = cratesOf(checkout, '');
  const lineage = tree.lineageOf(path);
  const root = lineage.at(-1) ?? path;
  const owner = packageOf(checkout, root);
  const target = owner && targetOf(owner, root);
  if (!target) return undefined;
  const parents = lineage.slice(0, -1).flatMap((each) => tree.parentOf(each) ?? []);
  const conditions = [
    attributesAbove(checkout.text('', path), String.raw`(?:#\[[\w:]*test\b[^\]]*\](?:\s*#\[[^\]]*\])*|mod \w+ \{)`),
    ...parents.map((parent) =>
      attributesAbove(checkout.text('', parent.path), String.raw`(?:pub\S* )?mod ${parent.child};`),
    ),
  ];
  return {
    owner,
    flags: target.flags,
    modulePath: parents.toReversed().flatMap(({ inline, child }) => [...inline, child]),
    features: distinct([...target.features, ...conditions.flatMap(featuresIn)])
      .filter((each) => !owner.defaultFeatures.has(each))
      .sort(),
  };
}
