import { expect, test } from 'vitest';
import { conventionsOf } from '../../src/analysis/conventions/conventions.js';
import { overridersOf, subtypesOf } from '../../src/graph/hierarchy.js';
import { openProject } from '../support/ask.js';
import { snapshotOf } from '../support/graph.js';

test('symbols have signatures without values, summaries, visibility and attributes', async () => {
  const snapshot = await snapshotOf(`-- lib.rs --
//! Sells things. More follows.

/// Holds [\`Line\`]s. More follows.
#[derive(Clone, Debug)]
#[serde(rename = "secret")]
pub struct Cart<T> {
    // Not documentation.
    pub(crate) total: u8,
    lines: T,
}
const TOKEN: &str = "secret";
pub enum State { Open(u8), Closed = 7 }
impl<T> Cart<T> {
    /** Pays. */
    pub async fn pay(
        &self,
        amount: u8,
    ) -> u8 { fn inner() {} 7 }
}
#[macro_export]
macro_rules! cart { () => { "secret" } }
#[cfg(test)]
mod tests { #[tokio::test] async fn pays() {} }`);
  const [module, ...symbols] = snapshot.symbolsIn('lib.rs');
  expect(module.summary).toBe('Sells things.');
  const described = symbols.map(({ id, kind, visibility, signature, summary, decorators, isTest }) =>
    [`${visibility} ${kind} ${id.slice(7)}`, signature, summary, ...decorators, isTest && 'test']
      .filter(Boolean)
      .join(' | '),
  );
  expect(described).toEqual([
    'public struct Cart | pub struct Cart<T> | Holds `Line`s. | #[derive(Clone, Debug)] | #[serde]',
    'internal field Cart.total | pub(crate) total: u8',
    'private field Cart.lines | lines: T',
    'internal constant TOKEN | const TOKEN: &str',
    'public enum State | pub enum State',
    'public enum_member State.Open | Open(u8)',
    'public enum_member State.Closed | Closed',
    'internal extension Cart~2 | impl<T> Cart<T>',
    'public method Cart.pay | pub async fn pay(&self, amount: u8) -> u8 | Pays.',
    'local function Cart.pay.inner | fn inner()',
    'public macro cart | macro_rules! cart | #[macro_export]',
    'internal namespace tests | mod tests | #[cfg(test)] | test',
    'internal function tests.pays | async fn pays() | #[tokio::test] | test',
  ]);
});

test("a trait's method is overridden only in the blocks that implement that trait", async () => {
  const snapshot = await snapshotOf(`-- lib.rs --
trait Save { fn run(&self); }
trait Load { fn run(&self); }
struct User;
impl User { fn run(&self) {} }
impl Load for User { fn run(&self) {} }
impl Save for User { fn run(&self) {} }
impl<T: Save> Save for &T { fn run(&self) {} }`);
  const idsOf = (relatives) => relatives.map(({ symbol }) => symbol.id).sort();
  expect(idsOf(overridersOf(snapshot, snapshot.symbolWithId('lib.rs#Save.run')))).toEqual([
    'lib.rs#T.run',
    'lib.rs#User.run~3',
  ]);
  expect(idsOf(subtypesOf(snapshot, snapshot.symbolWithId('lib.rs#Load')))).toEqual(['lib.rs#User']);
});

test('long chains do not overflow the stack', async () => {
  const snapshot = await snapshotOf(`-- long.rs --
fn last() {}
fn run(a: u8) {
    a${'.b()?'.repeat(5000)};
    a${' + a'.repeat(5000)};
    if a {}${' else if a {}'.repeat(2000)}
    match a { 0${' | 1'.repeat(5000)} => {} }
    ${'vec!['.repeat(100)}a${']'.repeat(100)};
    last();
}`);
  expect(snapshot.edgesIn('long.rs').map(({ name }) => name)).toEqual(['last']);
});

test('the house style is measured', async () => {
  const files = Array.from(Array(12).keys()).map(
    (n) => `-- src/job${n}.rs --
use anyhow::Result;
use clap::Parser;
// use eyre::Report;
fn run<'a>(name: &'a str) -> Result<()> { tracing::info!("log::info"); Ok(()) }
#[cfg(test)]
mod tests { #[test] fn runs() {} }
-- tests/job${n}.rs --
#[tokio::test]
async fn runs() { assert_eq!(1, 1); }
`,
  );
  const { project, snapshot } = await openProject(files.join(''));
  const said = (await conventionsOf(project, snapshot(), () => {})).map(({ statement }) => statement).join('\n');
  for (const habit of ['#[tokio::test]', 'inline #[cfg(test)] mod tests', 'assert_eq!', 'anyhow', 'tracing', 'clap'])
    expect(said).toContain(habit);
  expect(said).not.toMatch(/eyre|\blog\b/);
});
