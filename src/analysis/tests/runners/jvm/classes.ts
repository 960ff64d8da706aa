/** Tests as the virtual machine names them. */
import { groupedBy } from '../../../../facts/grouping.js';
import type { CodeSymbol, FileInfo } from '../../../../graph/model.js';
import type { Snapshot } from '../../../../graph/snapshot.js';
import { ROOT_NAMESPACE } from '../../../../languages/java/names.js';
import { folderOf } from '../../../../workspace/paths.js';
import { ancestorsOf } from '../../rules/files.js';
import { isRunnable } from '../../rules/index.js';
import { lineageOf } from '../../rules/jvm.js';
import { distinct } from '../lists.js';

export interface SelectedClass {
  /** With `$` before a nested class. It has its package only where another test class has the same name. */
  readonly name: string;
  readonly fullName: string;
  /** Empty for all of the class. A name may end in `*`. */
  readonly methods: readonly string[];
  /** Whether all of it is selected, and some of that is in classes inside it. */
  readonly hasNested: boolean;
}

function packageOf(snapshot: Snapshot, { path, header }: FileInfo): string[] {
  const type = snapshot.symbolsIn(path).find(({ kind, container }) => kind === 'class' && container === '');
  const fullName = header.globalNames.find(
    (name) => name.startsWith(`${ROOT_NAMESPACE}.`) && name.endsWith(`.${type?.name}`),
  );
  return fullName?.split('.').slice(1, -1) ?? [];
}

/** The package that a folder above the file stands for. Empty for one that is above them all. */
export function packageIn(snapshot: Snapshot, folder: string, file: FileInfo): string[] {
  const inside = folderOf(file.path).slice(folder.length).split('/').filter(Boolean);
  const segments = packageOf(snapshot, file);
  const outer = segments.slice(0, Math.max(segments.length - inside.length, 0));
  return [...outer, ...inside].join('.') === segments.join('.') ? outer : [];
}

function methodNameOf({ name, signature }: CodeSymbol): string {
  // Kotlin adds the module's name to that of an internal function.
  return name.replaceAll('`', '') + (/\binternal\b.*\bfun\b/.test(signature) ? '*' : '');
}

/** These runners of JUnit 4 make up the names of their tests. */
function renamesTests(snapshot: Snapshot, type: CodeSymbol): boolean {
  return lineageOf(snapshot, type).some(({ decorators }) => decorators.some((each) => /RunWith\(.*Param/.test(each)));
}

export function classesOf(snapshot: Snapshot, tests: readonly CodeSymbol[]): SelectedClass[] {
  const classesIn = (holder: CodeSymbol): CodeSymbol[] =>
    snapshot.childrenOf(holder).flatMap((child) => {
      if (isRunnable(snapshot, child)) return child.kind === 'class' ? child : [];
      return child.kind === 'method' ? [] : classesIn(child);
    });
  const targets = distinct(tests.flatMap((test) => (test.kind === 'module' ? classesIn(test) : test)));
  const byClass = groupedBy(targets, (test) => (test.kind === 'class' ? test : (snapshot.parentOf(test) ?? test)));
  return [...byClass].map(([type, own]) => {
    const path = [...ancestorsOf(snapshot, type).reverse(), type].map(({ name }) => name.replaceAll('`', ''));
    const name = path.join('$');
    const fullName = [...packageOf(snapshot, type.file), name].join('.');
    const namesakes = snapshot.symbolsNamed(path[0] ?? '').filter(({ kind, isTest }) => kind === 'class' && isTest);
    const isWhole = own.includes(type) || renamesTests(snapshot, type);
    return {
      name: namesakes.length > 1 ? fullName : name,
      fullName,
      methods: isWhole ? [] : distinct(own.map(methodNameOf)),
      hasNested: isWhole && classesIn(type).length > 0,
    };
  });
}
