/** One small shop in each language family. Each has decoys, so that matching by name alone fails. */

export const TYPESCRIPT = `
-- src/store.ts --
/** Keeps things. */
export interface Store {
  save(key: string): void;
}

/**
 * Keeps things on disk.
 * Slowly.
 */
export class DiskStore implements Store {
  count = 0;
  /** Writes one key. */
  save(key: string): void {
    this.count++;
    flush(key);
  }
}

export class CachedStore extends DiskStore {}

export function flush(key: string) {
  console.log(key);
}
-- src/draft.ts --
export class Draft {
  save() {}
}
-- src/shop.ts --
import { join } from 'node:path';
import { DiskStore, flush, type Store } from './store';
import { Draft } from './draft';

export function checkout(store: Store) {
  store.save('order');
}

export function backup(disk: DiskStore, thing) {
  const name = join('a', 'b');
  disk.save(name);
  new Draft().save();
  thing.save();
  ['a'].forEach(flush);
  return disk.count;
}

export function main() {
  checkout(new DiskStore());
}
-- test/store.test.ts --
import { DiskStore, type Store } from '../src/store';

class FakeStore implements Store {
  save() {}
}

it('saves a key', () => {
  new DiskStore().save('k');
});
`;

export const PYTHON = `
-- shop/__init__.py --
"""A small shop."""
from shop.db.models import Order
-- shop/db/__init__.py --
-- shop/db/models.py --
class Model:
    def __init__(self):
        self.saved = False

    def save(self):
        """Write the row."""
        self.saved = True


class Audited(Model):
    def save(self):
        super().save()


class Priced(Model):
    pass


class Order(Priced, Audited):
    def total(self):
        return 1
-- shop/views.py --
import json
from shop.db.models import Model, Order


class Form:
    def save(self):
        pass


def place(model: Model, unknown):
    order = Order()
    order.save()
    model.save()
    Form().save()
    unknown.save()
    return json.dumps(order)
-- tests/test_models.py --
from shop.db.models import Audited


def test_save():
    Audited().save()
`;

export const GO = `
-- go.mod --
module example.com/shop

go 1.22
-- store/store.go --
// Package store keeps things.
package store

type Getter interface {
	Get(key string) string
}

type Store struct {
	Hits int
}

type Cached struct {
	*Store
}

type Counter struct{}

func (Counter) Get(n int) int { return n }
-- store/get.go --
package store

// Get finds a key.
func (s *Store) Get(key string) string {
	s.Hits++
	return key
}
-- store/store_test.go --
package store

import "testing"

type fake struct{}

func (fake) Get(key string) string { return "" }

func TestGet(t *testing.T) {
	(&Store{}).Get("k")
}
-- cmd/shop/main.go --
package main

import "example.com/shop/store"

func lookup(g store.Getter) string {
	return g.Get("a")
}

func main() {
	s := &store.Store{}
	s.Get("b")
	store.Counter{}.Get(1)
	lookup(s)
}
`;
