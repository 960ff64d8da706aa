/** What a family of languages and its test runners do without any site in the code saying so. */
import type { CodeSymbol, FileInfo } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';

export interface TestRules {
  /** Whether a runner collects tests from the file, as it does not from a helper or a fixture. */
  holdsTests(snapshot: Snapshot, file: FileInfo): boolean;
  /** For a symbol of such a file: whether it is a test, or a group of tests, that can be run by name. */
  isRunnable(snapshot: Snapshot, symbol: CodeSymbol): boolean;
  /** The tests, groups, fixtures and files that the runner or the language runs a symbol for. */
  runFor(snapshot: Snapshot, symbol: CodeSymbol): readonly CodeSymbol[];
  /** The files that are loaded after this one without importing it. */
  loadedWith(snapshot: Snapshot, file: FileInfo): readonly FileInfo[];
  /** Whether tests are also written in the files of the code that they test. */
  readonly hasInlineTests?: boolean;
  /** Code that picks a member of its own object by a computed name. */
  readonly computedMember: RegExp;
  /** The base names of the files that can change how any test below them runs. */
  readonly configuration: RegExp;
  /** A line that only imports names. One that imports for the side effects is none. */
  readonly importLine: RegExp;
  /** The first line of a top-level statement that only exports the names in it. */
  readonly exportStatement?: RegExp;
  /** Whether naming a type can make a value of it, as a declaration with a zero value does. */
  readonly typesMakeValues: boolean;
  /** Whether code can run only where it is imported, so that nothing is loaded by a computed name. */
  readonly hasOnlyStaticImports: boolean;
}
