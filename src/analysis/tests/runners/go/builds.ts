/** The module that a Go file is in, and the flags under which it is compiled. */
import { parseConstraint, termsOfFileName } from '../../../../languages/go/modules/build-constraints.js';
import { configuredPlatform, nearestPlatform } from '../../../../languages/go/modules/platforms.js';
import { foldersAbove } from '../../../../workspace/paths.js';
import { perCheckout, type Checkout } from '../../checkout.js';
import { pathFrom } from '../shell.js';

export interface Build {
  readonly flags: readonly string[];
  /** Set for a file that this machine does not compile. */
  readonly variables: { readonly GOOS: string; readonly GOARCH: string } | undefined;
}

const GO_NAMES: Readonly<Record<string, string>> = { win32: 'windows', sunos: 'solaris', x64: 'amd64', ia32: '386' };
// The toolchain sets these itself, and passing one does not make it true.
const TOOLCHAIN_TAG = /^(?:cgo|gc|gccgo|race|[am]san|go1\.\d+|goexperiment\..*)$/;

export function moduleFolderOf(checkout: Checkout, path: string): string {
  return foldersAbove(path).find((folder) => checkout.has(folder, 'go.mod')) ?? '';
}

export function packageArgument(module: string, folder: string): string {
  return pathFrom(module, folder).replace(/^(?!\.(?:\/|$))/, './');
}

function conditionOf({ snapshot }: Checkout, paths: readonly string[]): string {
  const terms = paths.flatMap((path) => {
    const condition = snapshot.files.get(path)?.info.header.buildCondition;
    return [...termsOfFileName(path), ...(condition ? [`(${condition})`] : [])];
  });
  return terms.join(' && ');
}

function buildFor(checkout: Checkout, condition: string): Build | undefined {
  const [os = '', arch = ''] = [process.platform, process.arch].map((name) => GO_NAMES[name] ?? name);
  const host = configuredPlatform({ os, arch, tags: ['cgo', ...checkout.config.build.tags] });
  const platform = nearestPlatform(host, parseConstraint(condition));
  if (!platform) return undefined;
  const tags = platform.flipped.filter((tag) => !TOOLCHAIN_TAG.test(tag));
  return {
    flags: [
      ...(platform.flipped.includes('race') ? ['-race'] : []),
      ...(tags.length > 0 ? [`-tags=${tags.join(',')}`] : []),
    ],
    variables: platform.os === os && platform.arch === arch ? undefined : { GOOS: platform.os, GOARCH: platform.arch },
  };
}

const rememberedBuild = perCheckout(buildFor);

/** The build nearest to this machine's that has all of the files. Undefined when none does. */
export function buildOf(checkout: Checkout, paths: readonly string[]): Build | undefined {
  return rememberedBuild(checkout, conditionOf(checkout, paths));
}
