// A Go module whose tests `go test` runs.
import { fileURLToPath } from 'node:url';
import { run } from '../../accuracy/corpora.mjs';

const LISTER = fileURLToPath(new URL('functions.go', import.meta.url));

export const go = {
  suite: 'go test ./...',

  prepare({ root, left_out }) {
    run('go', ['mod', 'download'], { cwd: root });
    // A panic ends the test binary, so there is no need to bail. `-trimpath` lets runs share the build cache.
    return () => ({ GOFLAGS: `-json -trimpath -vet=off -timeout=60s -ldflags=-w -skip=${left_out.join('|')}` });
  },

  functions: ({ root }) => JSON.parse(run('go', ['run', LISTER, root]).toString()),

  cases: ({ stdout }) =>
    stdout
      .split('\n')
      .filter((line) => line.startsWith('{'))
      .map((line) => JSON.parse(line))
      .filter(({ Test, Action }) => Test && (Action === 'pass' || Action === 'fail'))
      .map(({ Package, Test, Action }) => ({ id: `${Package} ${Test}`, failed: Action === 'fail' })),
};
