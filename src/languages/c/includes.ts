/** Which file an `#include` names. */
import type { ModuleHost, ModuleResolution } from '../../facts/modules.js';
import { baseNameOf, folderOf } from '../../workspace/paths.js';
import { joinPath, sharedDepth } from '../common/module-paths.js';
import { includeFoldersFrom } from './compile-commands.js';
import { wordsOf } from './source/words.js';
import { forPlatformOf } from './variants.js';

// Projects have headers of their own with these names, which angle brackets do not mean.
const SYSTEM_HEADERS = wordsOf(`assert complex ctype dirent dlfcn elf endian err errno error fcntl features float
  fnmatch getopt glob grp iconv inttypes io limits link locale malloc math memory netdb paths poll process pthread pwd regex
  sched search semaphore setjmp signal stdarg stdatomic stdbool stddef stdint stdio stdlib string strings syslog termios
  threads time unistd utime wchar windows`);

function isSystemHeader(path: string): boolean {
  return !path.includes('.') || /^(?:sys|arpa|netinet)\//.test(path) || SYSTEM_HEADERS.has(path.replace(/\.h$/, ''));
}

export function includeResolver(host: ModuleHost): (specifier: string, importer: string) => ModuleResolution {
  const includeFoldersOf = includeFoldersFrom(host);
  const endingIn = host.memoize((written) =>
    host.filesNamed(baseNameOf(written)).filter((path) => `/${path}`.endsWith(`/${written}`)),
  );
  return (specifier, importer) => {
    const isAngled = specifier.startsWith('<');
    const written = (isAngled ? specifier.slice(1, -1) : specifier).replaceAll('\\', '/');
    const beside = joinPath(folderOf(importer), written);
    if (!isAngled && host.hasFile(beside)) return { files: [beside] };
    const listed = includeFoldersOf(importer)
      .map((folder) => joinPath(folder, written))
      .find((path) => host.hasFile(path));
    if (listed !== undefined) return { files: [listed] };
    if (isAngled && isSystemHeader(written)) return 'external';
    const candidates = endingIn(written.replace(/^(?:\.\.?\/)+/, '')).filter((path) => path !== importer);
    const [nearest] = forPlatformOf(host, candidates, importer).toSorted(
      (a, b) => sharedDepth(b, importer) - sharedDepth(a, importer) || a.length - b.length,
    );
    // Any other header that is not there may be a dependency's, or one that the build writes.
    return nearest === undefined ? (written.startsWith('.') ? 'missing' : 'external') : { files: [nearest] };
  };
}
