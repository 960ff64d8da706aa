/** What a file is to its repository, and the unit in which its language imports it. */
import type { FileInfo } from '../../graph/model.js';
import { folderOf, withoutPackageFolders } from '../../workspace/paths.js';

/** A `fixture` is input for tests, a `sample` shows or measures the product, and a `stub` only declares types. */
export type Role = 'source' | 'test' | 'fixture' | 'sample' | 'stub' | 'generated' | 'vendored';

const STUB_NAME = /\.(?:pyi|d\.[cm]?ts)$/;
const FIXTURE_FOLDER = /(?:^|\/)(?:testdata|test-data|(?:__)?(?:test)?fixtures?(?:__)?)\//;
const SAMPLE_FOLDER =
  /(?:^|\/)(?:_?examples?|samples?|demos?|playgrounds?|bench(?:marks?)?|template-[^/]+)\/|^(?:docs?|www|website)\//;

export function roleOf({ path, isTest, isGenerated, isVendored }: FileInfo): Role {
  if (isVendored) return 'vendored';
  if (isGenerated) return 'generated';
  const place = withoutPackageFolders(path);
  if (FIXTURE_FOLDER.test(place)) return 'fixture';
  if (isTest) return 'test';
  if (SAMPLE_FOLDER.test(place)) return 'sample';
  return STUB_NAME.test(path) ? 'stub' : 'source';
}

/** The file's folder in a language that imports whole packages, and otherwise the file. The root folder is `.`. */
export function moduleOf({ path, header }: FileInfo): string {
  return header.packageName === '' ? path : folderOf(path) || '.';
}
