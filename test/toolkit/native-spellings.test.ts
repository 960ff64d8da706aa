import { expect, test } from 'vitest';
import { findSymbol } from '../../src/toolkit/symbol-lookup.js';
import { openProject } from '../support/ask.js';

const PROJECT = `
-- rs/Cargo.toml --
[package]
name = "my-crate"
-- rs/src/lib.rs --
pub mod net;
pub use net::Conn;
pub fn dial() {}
macro_rules! mk { () => {} }
-- rs/src/net/mod.rs --
pub fn dial() {}
pub struct Conn;
pub trait Speak { fn speak(&self); }
impl Speak for Conn { fn speak(&self) {} }
-- Cart.java --
package shop;
class Cart { Cart() {} static class Line { void qty() {} } }
-- Box.kt --
class Box { companion object { fun make() = Box() } }
-- Repo.cs --
namespace Acme;
class Repo<T> { public Repo() {} class Row { void Get() {} } }
-- db.cpp --
struct Db { int Put(int k) const { return k; } };
-- invoice.rb --
class Invoice
  def self.build; end
  def build; end
  def save; end
end
-- user-card.vue --
<template><b /></template>`;

const MEANT = {
  'crate::dial': 'rs/src/lib.rs#dial',
  'crate::net::dial': 'rs/src/net/mod.rs#dial',
  'my_crate::net::dial': 'rs/src/net/mod.rs#dial',
  'net::dial': 'rs/src/net/mod.rs#dial',
  'my_crate::Conn': 'rs/src/net/mod.rs#Conn',
  '<Conn as Speak>::speak': 'rs/src/net/mod.rs#Conn.speak',
  'mk!': 'rs/src/lib.rs#mk',
  'shop.Cart$Line.qty': 'Cart.java#Cart.Line.qty',
  'Cart.<init>': 'Cart.java#Cart.Cart',
  'Box.Companion.make': 'Box.kt#Box.make',
  'Box$Companion.make': 'Box.kt#Box.make',
  'global::Acme.Repo`1+Row.Get': 'Repo.cs#Repo.Row.Get',
  'Repo..ctor': 'Repo.cs#Repo.Repo',
  'Db::Put(int) const': 'db.cpp#Db.Put',
  'Invoice.build': 'invoice.rb#Invoice.build',
  'Invoice#build': 'invoice.rb#Invoice.build~2',
  'user-card': 'user-card.vue#UserCard',
  '<UserCard />': 'user-card.vue#UserCard',
};

test('a symbol is found as its own language spells it, and no other stands in', async () => {
  const snapshot = (await openProject(PROJECT)).snapshot();
  const found = Object.keys(MEANT).map((written) => [written, findSymbol(snapshot, written).symbol.id]);
  expect(Object.fromEntries(found)).toEqual(MEANT);
  for (const written of ['std::net::dial', 'Invoice#save!'])
    expect(() => findSymbol(snapshot, written)).toThrow('No symbol is named');
});
