import { libraries, SLASH_COMMENT, type Options, type Style } from '../habit.js';

function crates(...names: readonly string[]): Options {
  return Object.fromEntries(names.map((name) => [name, new RegExp(`^${name}(?:$|::)`)]));
}

const TEST_ATTRIBUTES: Options = { '#[$1]': /#\[((?:\w+::)*(?:test|rstest|test_case))[\](]/ };

export const rust: Style = {
  comment: SLASH_COMMENT,
  // A lone quote starts a lifetime.
  literal: /\bb?r#"[^]*?"#|\bb?r"[^"]*"|"[^"\\]*(?:\\[^][^"\\]*)*"|'(?:\\.[^'\n]*|[^'\\\n])'/,
  manifests: [],
  habits: [
    { topic: 'tests', among: 'tests', unit: 'files', least: 1, text: TEST_ATTRIBUTES },
    {
      topic: 'tests',
      lead: 'unit tests in',
      among: 'source',
      unit: 'files',
      least: 2,
      text: {
        'an inline #[cfg(test)] mod $1': /#\[cfg\((?:all\()?test\b.*\s*(?:pub\S* )?mod (\w+) \{/,
        'a file of their own, as #[cfg(test)] mod $1;': /#\[cfg\((?:all\()?test\b.*\s*(?:pub\S* )?mod (tests?);/,
      },
    },
    {
      topic: 'assertions',
      among: 'tests',
      unit: 'files',
      imports: crates('pretty_assertions', 'insta', 'expect_test', 'snapbox', 'assert_cmd', 'googletest'),
      text: { 'assert_eq!': /\bassert_eq!/ },
    },
    {
      topic: 'errors',
      among: 'source',
      unit: 'files',
      least: 2,
      text: {
        $1: /\b(anyhow|thiserror|eyre|snafu|miette)::/,
        'types that implement Error by hand': /\bimpl(?:<[^>]*>)? (?:\w+::)*Error for\b/,
        'Box<dyn Error>': /\bBox<dyn (?:\w+::)*Error\b/,
      },
    },
    {
      topic: 'logging',
      among: 'source',
      unit: 'files',
      least: 2,
      text: { $1: /(?<![:\w])(tracing|log|slog|defmt)::/ },
    },
    {
      topic: 'modules',
      among: 'source',
      unit: 'imports',
      isChoice: true,
      text: { 'paths from crate::': /^use crate::/, 'paths from super::': /^use super::/ },
    },
    ...libraries({
      HTTP: crates('axum', 'actix_web', 'rocket', 'warp', 'hyper', 'reqwest', 'ureq', 'tonic'),
      CLI: crates('clap', 'structopt', 'argh', 'lexopt', 'pico_args'),
      database: crates('sqlx', 'diesel', 'sea_orm', 'rusqlite', 'tokio_postgres', 'redis', 'mongodb'),
    }),
    {
      topic: 'test style',
      among: 'tests',
      unit: 'files',
      least: 2,
      imports: crates('proptest', 'quickcheck', 'mockall', 'wiremock', 'tempfile'),
      text: { '#[should_panic]': /#\[should_panic\b/ },
    },
    {
      topic: 'annotations',
      among: 'source',
      unit: 'files',
      text: { '#[$1]': /#\[(must_use|non_exhaustive|async_trait|instrument)\b/, serde: /#\[derive\([^)]*erialize\b/ },
    },
  ],
};
