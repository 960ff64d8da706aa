import { expect, test } from 'vitest';
import { placesOf } from '../support/ask.js';
import { committedProject } from './edited.js';

const PROJECT = `
-- invoice.rb --
module Billing
  class Invoice; end
end
-- run.rb --
Billing::Invoice.new
Stripe::Invoice.new
-- vec.hpp --
namespace store { namespace v1 { template <class T> struct Vec {}; } }
-- use.cpp --
#include "vec.hpp"
void f() { store::v1::Vec<int> mine; }
void g() { other::Vec<int> theirs; }
-- Order.cs --
namespace Acme.Sales;
public class Order {}
-- Use.cs --
class Use { object a = new Acme.Sales.Order();
  object b = new Other.Order(); }
-- shop/Cart.java --
package com.shop;
public class Cart {}
-- Main.java --
class Main { Object a = new com.shop.Cart();
  Object b = new org.other.Cart(); }`;

test.each([
  ['invoice.rb', 'Invoice', 'run.rb:1'],
  ['vec.hpp', 'Vec', 'use.cpp:2'],
  ['Order.cs', 'Order', 'Use.cs:1'],
  ['shop/Cart.java', 'Cart', 'Main.java:1'],
])('a use that spells the namespace is broken when %s renames %s', async (path, name, place) => {
  const project = await committedProject(PROJECT);
  await project.replace(path, name, 'Renamed');
  expect(placesOf((await project.data('find_references', { symbol: name })).broken ?? [])).toEqual([place]);
  expect(await project.text('get_pr_context', {})).toContain('broken references: 1\n');
});
