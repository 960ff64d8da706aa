/** Finds the test that each case of a JUnit report ran. Invariant: a case that fits two tests equally gets neither. */
import { inheritedMemberNamed, isType } from '../../graph/hierarchy.js';
import type { CodeSymbol, FileInfo } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { folderHolds, folderOf } from '../../workspace/paths.js';
import type { TestCase } from './formats/junit.js';
import type { ReportPaths } from './report-paths.js';
import { Titles } from './titles.js';

const GO_TEST = /^(?:Test|Benchmark|Fuzz|Example)[^\s/]*(?:\/|$)/;
const SCRIPT_FILE = /\.[cm]?[jt]sx?$/;

function only<Item>(items: readonly Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** Each way to split `tests.test_cart.TestCart` into a file and classes, the longest file first. */
function pythonPlacesOf({ className, name }: TestCase): { file: string; classes: string[] }[] {
  // A file that could not be imported is a case without a class.
  const dotted = className || name;
  if (/[\s/]/.test(dotted)) return [];
  const parts = dotted.split('.');
  return parts
    .map((_, last) => ({ file: `${parts.slice(0, last + 1).join('/')}.py`, classes: parts.slice(last + 1) }))
    .toReversed();
}

function scriptFilesOf({ file, className, suites, name }: TestCase): string[] {
  return [file, className, ...suites, name].filter((each) => SCRIPT_FILE.test(each));
}

export class TestSymbols {
  readonly #files: ReadonlyMap<string, string>;
  readonly #titles = new Map<string | undefined, Titles>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly paths: ReportPaths,
    /** The package that the report belongs to. */
    private readonly folder: string,
    cases: readonly TestCase[],
  ) {
    this.#files = paths.map(
      cases.flatMap((each) => [...scriptFilesOf(each), ...pythonPlacesOf(each).map(({ file }) => file)]),
    );
  }

  /** A file's own symbol stands for a file that failed to load. */
  find(testCase: TestCase): CodeSymbol | undefined {
    return this.#inGo(testCase) ?? this.#inPython(testCase) ?? this.#inClass(testCase) ?? this.#inScript(testCase);
  }

  #inGo({ name, className, suites }: TestCase): CodeSymbol | undefined {
    if (!GO_TEST.test(name)) return undefined;
    const named = (wanted: string): CodeSymbol[] =>
      this.snapshot.symbolsNamed(wanted, ({ path }) => path.endsWith('_test.go'));
    const [top = '', subtest = ''] = name.split('/');
    const packages = [className, suites.at(-1) ?? ''].filter((each) => each !== '');
    const home = packages.map((each) => this.paths.ofImportPath(each)).find((each) => each !== undefined);
    // Some reporters shorten the import path, and files that were named on the command line have none.
    const isInPackage = ({ file }: CodeSymbol): boolean => {
      const folder = folderOf(file.path);
      if (home !== undefined) return folder === home;
      const isEnding = (each: string): boolean => `/${folder}`.endsWith(`/${each}`) || each.endsWith(`/${folder}`);
      const isUnnamed = packages.every((each) => each === 'command-line-arguments');
      return isUnnamed || packages.some((each) => isEnding(each) || (each === '.' && folder === this.folder));
    };
    const test = only(named(top).filter((symbol) => symbol.kind === 'function' && isInPackage(symbol)));
    if (!test || !subtest.startsWith('Test')) return test;
    // A testify suite runs its methods as subtests.
    const methods = named(subtest).filter((symbol) => symbol.kind === 'method' && isInPackage(symbol));
    return only(methods) ?? only(methods.filter(({ file }) => file === test.file)) ?? test;
  }

  #inPython(testCase: TestCase): CodeSymbol | undefined {
    // Parameters follow in brackets, and the values of a subtest after a space.
    const name = testCase.name.replace(/[[ ][^]*/, '');
    for (const { file, classes } of pythonPlacesOf(testCase)) {
      const symbols = this.snapshot.symbolsIn(this.#files.get(file) ?? '');
      if (symbols.length === 0) continue;
      if (testCase.className === '' && classes.length === 0) return symbols[0];
      // Of two with one name, the later replaces the earlier.
      const named = (parts: readonly string[]): CodeSymbol | undefined =>
        symbols.findLast(({ qualifiedName, kind }) => kind !== 'module' && qualifiedName === parts.join('.'));
      const holder = named(classes);
      const found = named([...classes, name]) ?? (holder && inheritedMemberNamed(this.snapshot, holder, name));
      if (found) return found;
    }
    return undefined;
  }

  /** As JUnit, PHPUnit and .NET report it: the class by its full name, and the method with any parameters. */
  #inClass({ className, name }: TestCase): CodeSymbol | undefined {
    const outermost = className
      .replace(/[$+].*/, '')
      .replaceAll('\\', '.')
      .toLowerCase();
    const isDeclaredIn = ({ header }: FileInfo): boolean =>
      header.globalNames.some((each) => each.toLowerCase().endsWith(`.${outermost}`));
    const holder = only(this.snapshot.symbolsNamed(className.replace(/.*[.$+\\]/, ''), isDeclaredIn).filter(isType));
    const method = name.replace(/[([][^]*| with data set[^]*/, '').replace(`${className}.`, '');
    if (!holder) return undefined;
    return (
      this.snapshot.childrenOf(holder).find((each) => each.name === method) ??
      inheritedMemberNamed(this.snapshot, holder, method)
    );
  }

  #inScript(testCase: TestCase): CodeSymbol | undefined {
    const spelled = scriptFilesOf(testCase);
    const path = spelled.map((each) => this.#files.get(each)).find((each) => each !== undefined);
    if (path !== undefined && this.#files.get(testCase.name) === path) return this.snapshot.symbolsIn(path)[0];
    // A suite may be called `Node.js`, but a path with a folder names a file, which is then not here.
    if (path === undefined && spelled.some((each) => /^\S*[\\/]\S*$/.test(each))) return undefined;
    return only(this.#titlesIn(path).find(testCase));
  }

  /** Of all the package's test files, when no file is named. */
  #titlesIn(path: string | undefined): Titles {
    let titles = this.#titles.get(path);
    if (titles) return titles;
    const all = (): string[] =>
      this.snapshot.files
        .all()
        .filter(({ info }) => info.isTest && SCRIPT_FILE.test(info.path) && folderHolds(this.folder, info.path))
        .map(({ info }) => info.path);
    this.#titles.set(path, (titles = new Titles(this.snapshot, path === undefined ? all() : [path])));
    return titles;
  }
}
