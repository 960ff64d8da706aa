// Ten questions, with the steps that answer each. `holds` is what the output of either side must contain.
// A step of `grep` is ripgrep's arguments, or git's after "git". A step of `read` is a file and a range of its lines.

export const COMMITS = {
  changesets: '1419073a7b4dca0940db20cee201ca21545b3040',
  miniflux: '0e26f12426b2afa10f8356cbdb7986895d811475',
  CTFd: 'f4d915ee253f38dd90326009d2f5f95bb9f505ba',
};

export const QUESTIONS = [
  {
    clone: 'changesets',
    label: 'Bug: globs in `fixed` and `linked` are not expanded',
    sextant: [
      ['task', 'Fix linked and fixed glob patterns expansion'],
      ['callers', 'globMatch'],
      ['read', 'normalizeWrittenConfig'],
    ],
    grep: [['-i', 'glob', '-t', 'ts', '-g', '!*.test.ts', 'packages/config']],
    read: [['packages/config/src/config.ts', 160, 200]],
    holds: ['function normalizeWrittenConfig', 'config.ignore = globMatch('],
  },
  {
    clone: 'changesets',
    label: 'Signature: every call of `shouldSkipPackage`',
    sextant: [['callers', 'shouldSkipPackage']],
    grep: [['-F', 'shouldSkipPackage(', '-t', 'ts']],
    read: [],
    holds: ['determine-dependents.ts', 'getPublishPlan.ts', 'rules.ts', 'shouldSkipPackage(dependentPkg'],
  },
  {
    clone: 'changesets',
    label: 'Read `getRelevantChangesets`',
    sextant: [['read', 'getRelevantChangesets']],
    grep: [['function getRelevantChangesets', '-t', 'ts']],
    read: [['packages/assemble-release-plan/src/index.ts', 235, 294]],
    holds: ['function getRelevantChangesets(', 'shouldSkipPackage(packageByName', 'return changesets;'],
  },
  {
    clone: 'miniflux',
    label: 'Bug: list options refuse spaces and trailing commas',
    sextant: [
      ['task', 'accept spaces and trailing commas in list option values'],
      ['read', 'parseStringListValue'],
      ['call', 'grep', '{"pattern":"strings.Split","path":"internal/config/options.go"}'],
    ],
    grep: [['strings.Split', '-g', '!*_test.go', 'internal/config']],
    read: [['internal/config/parser.go', 285, 315]],
    holds: ['validateListChoices(strings.Split(rawValue', 'strings.SplitSeq(rawValue', 'strings.TrimSpace(item)'],
  },
  {
    clone: 'miniflux',
    label: 'Signature: every call of `Storage.CreateFeed`, which has namesakes',
    sextant: [['checklist', 'Storage.CreateFeed', '--change', 'signature']],
    grep: [['-F', '.CreateFeed(', '-t', 'go', '-g', '!*_integration_test.go']],
    read: [],
    holds: ['store.CreateFeed(subscription)', 'h.store.CreateFeed(feed)'],
  },
  {
    clone: 'miniflux',
    label: 'How does `RefreshFeed` reach `SanitizeHTML`?',
    sextant: [['path', 'handler.RefreshFeed', 'SanitizeHTML']],
    grep: [
      ['-F', 'SanitizeHTML(', '-t', 'go', '-g', '!*_test.go'],
      ['^func ', 'internal/reader/processor/processor.go'],
      ['ProcessFeedEntries\\(|^func ', 'internal/reader/handler/handler.go'],
    ],
    read: [],
    holds: ['func RefreshFeed(', 'ProcessFeedEntries(store, originalFeed', 'SanitizeHTML(webpageBaseURL'],
  },
  {
    clone: 'miniflux',
    label: 'Review: what the last commit changes, and who calls that',
    sextant: [['changes', '--base', 'HEAD~1']],
    grep: [
      ['git', 'diff', 'HEAD~1'],
      ['-F', 'getTranslationDict(', '-t', 'go'],
    ],
    read: [['internal/locale/printer.go', 15, 40]],
    holds: ['getTranslationDict', 'defaultCatalogMutex', 'TestGetTranslationDictConcurrency', 'Print', 'Plural'],
  },
  {
    clone: 'CTFd',
    label: 'Bug: a user without a team breaks `/api/v1/users/<id>`',
    sextant: [
      ['task', 'Fix issue where users without teams broke /api/v1/users/user_id endpoint'],
      ['read', 'get_user_public_api'],
      ['read', 'get_user_place'],
    ],
    grep: [
      ['-F', '.route(', 'CTFd/api/v1/users.py'],
      ['def get_user_public_api', '-t', 'py'],
      ['def get_user_place', '-t', 'py'],
    ],
    read: [
      ['CTFd/api/v1/users.py', 191, 230],
      ['CTFd/utils/user/__init__.py', 101, 130],
      ['CTFd/utils/user/__init__.py', 60, 75],
    ],
    holds: ['get_user_place(user_id=user_id)', 'return user.account.place'],
  },
  {
    clone: 'CTFd',
    label: 'What extends `BaseChallenge`?',
    sextant: [['impls', 'BaseChallenge']],
    grep: [['class \\w+\\(.*Challenge\\)', '-t', 'py']],
    read: [],
    holds: ['CTFdStandardChallenge', 'DynamicValueChallenge'],
  },
  {
    clone: 'CTFd',
    label: 'Where is the setting `team_size` read?',
    sextant: [['call', 'grep', '{"pattern":"get_config(\\"team_size\\"","fixed":true,"file_pattern":"*.py"}']],
    grep: [['-F', 'get_config("team_size"', '-t', 'py']],
    read: [],
    holds: ['CTFd/auth.py', 'CTFd/teams.py', '645', '214'],
  },
];
