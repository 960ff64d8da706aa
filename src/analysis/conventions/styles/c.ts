import { FILE_NAMING, FUNCTION_NAMING, libraries, QUOTED, SLASH_COMMENT, type Options, type Style } from '../habit.js';

/** Each library by how its headers' paths start, in quotes or angle brackets. */
function headers(starts: Readonly<Record<string, string>>): Options {
  return Object.fromEntries(Object.entries(starts).map(([name, start]) => [name, new RegExp(`^<?(?:${start})`)]));
}

export const c: Style = {
  comment: SLASH_COMMENT,
  literal: QUOTED,
  manifests: [],
  habits: [
    {
      topic: 'tests',
      among: 'tests',
      unit: 'files',
      least: 1,
      imports: headers({
        GoogleTest: 'g(?:test|mock)/',
        Catch2: String.raw`catch2/|catch\.hpp`,
        doctest: 'doctest',
        'Boost.Test': 'boost/test/',
        Check: String.raw`check\.h`,
        Criterion: 'criterion/',
        cmocka: 'cmocka',
        Unity: 'unity',
      }),
    },
    {
      topic: 'assertions',
      among: 'tests',
      unit: 'calls',
      text: {
        'EXPECT_*': /\bEXPECT_(?!THAT)[A-Z_]+\(/,
        'ASSERT_*': /\bASSERT_(?!THAT)[A-Z_]+\(/,
        'matchers (*_THAT)': /\b[A-Z]+_THAT\(/,
        REQUIRE: /\bREQUIRE(?:_FALSE)?\(/,
        CHECK: /\bCHECK(?:_FALSE)?\(/,
        assert: /\bassert\(/,
      },
    },
    {
      topic: 'errors',
      among: 'source',
      unit: 'uses',
      text: {
        'throw $1': /\bthrow\s+((?:\w+::)*\w+)\s*[({]/,
        'goto $1': /\bgoto\s+(\w+)\s*;/,
        'return -1': /\breturn\s+-1\s*;/,
        'return -errno codes': /\breturn\s+-E[A-Z]+\s*;/,
        'Status results': /\breturn\s+(?:\w+::)?Status::\w+\(/,
        'std::expected': /\bstd::(?:un)?expected\b/,
      },
    },
    {
      topic: 'logging',
      among: 'source',
      unit: 'files',
      least: 2,
      imports: headers({ spdlog: 'spdlog/', glog: 'glog/', 'Abseil log': 'absl/log/', syslog: String.raw`syslog\.h` }),
      text: { 'fprintf(stderr)': /\bfprintf\(\s*stderr\b/, 'std::cerr': /\bcerr\s*<</ },
    },
    {
      topic: 'modules',
      lead: 'headers guarded by',
      among: 'source',
      unit: 'files',
      isChoice: true,
      text: { '#pragma once': /^#\s*pragma once\b/, '#ifndef': /^#\s*ifndef \w+_H(?:PP)?_*\s*\n#\s*define\b/ },
    },
    ...libraries({
      HTTP: headers({ libcurl: 'curl/', 'Boost.Beast': 'boost/beast', 'cpp-httplib': 'httplib', gRPC: 'grpc' }),
      CLI: headers({ getopt: 'getopt', CLI11: 'CLI/', cxxopts: 'cxxopts', gflags: 'gflags/' }),
      database: headers({ SQLite: 'sqlite3', libpq: 'libpq|pqxx/', MySQL: 'mysql', hiredis: 'hiredis' }),
    }),
    { ...FUNCTION_NAMING, functionNames: { ...FUNCTION_NAMING.functionNames, PascalCase: /^(?:[A-Z][a-z\d]+){2,}$/ } },
    FILE_NAMING,
  ],
};
