import { libraries, packages, QUOTED, SLASH_COMMENT, type Options, type Style } from '../habit.js';

/** A module is known by the end of its path, whoever hosts it and whatever its major version. */
function modules(...names: readonly string[]): Options {
  return Object.fromEntries(names.map((name) => [name, new RegExp(String.raw`\..*/${name}(?:$|[/.])`)]));
}

export const go: Style = {
  comment: SLASH_COMMENT,
  literal: new RegExp(`${QUOTED.source}|\`[^\`]*\``),
  manifests: [],
  habits: [
    {
      topic: 'tests',
      among: 'tests',
      unit: 'files',
      least: 1,
      imports: modules('ginkgo', 'testify/suite', 'goconvey'),
      text: { 'package testing': /\*testing\.[TBF]\b/ },
    },
    {
      topic: 'assertions',
      among: 'tests',
      unit: 'files',
      imports: { ...modules('testify', 'go-cmp', 'gomega', 'quicktest', 'matryer/is'), ...packages('gotest.tools') },
      text: { 't.Errorf/t.Fatalf': /\bt\.(?:Error|Fatal)f?\(/, 'reflect.DeepEqual': /\breflect\.DeepEqual\(/ },
    },
    {
      topic: 'errors',
      among: 'source',
      unit: 'calls',
      view: 'strings',
      text: {
        'fmt.Errorf with %w': /\bfmt\.Errorf\(\s*"(?:[^"\\\n]|\\.)*%w/,
        'fmt.Errorf without %w': /\bfmt\.Errorf\((?!\s*"(?:[^"\\\n]|\\.)*%w)/,
        'errors.New': /\berrors\.New\(/,
        'errors.Is/As': /\berrors\.(?:Is|As)\(/,
        'errors.Wrap': /\berrors\.(?:Wrapf?|WithStack|WithMessagef?)\(/,
      },
    },
    {
      topic: 'errors',
      lead: 'from',
      among: 'source',
      unit: 'files',
      imports: modules('pkg/errors', 'cockroachdb/errors', 'xerrors', 'go-multierror', 'multierr'),
    },
    {
      topic: 'logging',
      among: 'source',
      unit: 'files',
      least: 2,
      imports: {
        log: /^log$/,
        ...modules('zap', 'logrus', 'zerolog', 'klog', 'glog', 'logr', 'go-hclog'),
        ...packages('log/slog'),
      },
    },
    ...libraries({
      HTTP: {
        ...packages('net/http'),
        ...modules('gin', 'echo', 'chi', 'gorilla/mux', 'fiber', 'fasthttp', 'httprouter', 'grpc'),
      },
      CLI: { ...packages('flag'), ...modules('cobra', 'pflag', 'urfave/cli', 'kong', 'kingpin', 'ffcli') },
      database: {
        ...packages('database/sql'),
        ...modules('pgx', 'sqlx', 'gorm', 'ent', 'bun', 'mongo-driver', 'go-redis', 'bbolt', 'badger'),
      },
    }),
    {
      topic: 'test style',
      among: 'tests',
      unit: 'files',
      least: 2,
      text: {
        'table-driven with t.Run': /\brange [^\n]*\{\n(?:.*\n){0,3}?\s*t\.Run\(/,
        't.Parallel': /\bt\.Parallel\(\)/,
      },
    },
    { topic: 'test style', among: 'tests', unit: 'functions', least: 1, text: { 'fuzz tests': /^func Fuzz\w*\(/ } },
    {
      topic: 'test style',
      lead: 'in',
      among: 'tests',
      unit: 'files',
      isChoice: true,
      text: { 'a separate _test package': /^package \w+_test\b/, 'the package under test': /^package (?!\w+_test\b)/ },
    },
  ],
};
