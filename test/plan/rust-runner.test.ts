import { expect, test } from 'vitest';
import { canRun, commandsOf, openPlanned } from './support.js';

const PROJECT = `
-- shop app/Cargo.toml --
[workspace]
members = ["core", "tool"]
resolver = "2"
-- shop app/.gitignore --
target
Cargo.lock
-- shop app/core/Cargo.toml --
[package]
name = "shop-core"
edition = "2021"
[features]
extra = []
-- shop app/core/src/lib.rs --
pub mod price;
#[cfg(feature = "extra")]
mod extra;

pub fn mark(name: &str) {
    use std::io::Write;
    let mut log = std::fs::OpenOptions::new().append(true).open(std::env::var("MARKS").unwrap()).unwrap();
    log.write_all(format!("{name}\\n").as_bytes()).unwrap();
}
-- shop app/core/src/price.rs --
pub struct Price;
impl std::fmt::Display for Price {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("free")
    }
}
pub fn net() -> u8 {
    1
}
pub fn tax() -> u8 {
    2
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mark;

    #[test]
    fn nets() {
        assert!(net() > 0);
        mark("net");
    }
    #[test]
    fn nets_with_tax() {
        assert!(tax() > 0);
        mark("longer name");
    }
    #[test]
    fn shows() {
        assert!(!Price.to_string().is_empty());
        mark("shown");
    }
}

#[cfg(test)]
mod generated {
    macro_rules! case {
        ($name:ident) => {
            #[test]
            fn $name() {
                super::net();
                crate::mark("generated");
            }
        };
    }
    case!(first);
}
-- shop app/core/src/extra.rs --
#[test]
fn nets() {
    crate::price::net();
    crate::mark("feature");
}
-- shop app/core/tests/flow.rs --
#[test]
fn nets() {
    shop_core::price::net();
    shop_core::mark("flow");
}
#[test]
fn other() {
    shop_core::mark("other");
}
-- shop app/tool/Cargo.toml --
[package]
name = "tool"
edition = "2021"
[dependencies]
shop-core = { path = "../core" }
-- shop app/tool/src/main.rs --
fn main() {
    shop_core::price::net();
}
#[test]
fn starts() {
    main();
    shop_core::mark("tool");
}`;

test.runIf(canRun('cargo', 'clippy', '--version'))(
  'Cargo runs just the planned tests',
  { timeout: 180_000 },
  async () => {
    const { planFor, run } = await openPlanned(PROJECT);
    const source = 'shop app/core/src/price.rs';
    const plan = await planFor(source, '    1', '    3');
    expect(commandsOf(plan)).toContain("(cd 'shop app/core' && cargo test --lib -- --exact price::tests::nets)");
    expect(await run(plan.steps)).toEqual(['feature', 'flow', 'generated', 'net', 'tool']);

    const shown = await planFor(source, '"free"', '"none"');
    expect(await run(shown.steps.filter(({ kind }) => kind === 'test'))).toEqual(['shown']);

    const broken = await planFor(source, 'pub fn net', 'fn net');
    await expect(run(broken.steps.filter(({ kind }) => kind === 'build'))).rejects.toThrow('is private');
  },
);
