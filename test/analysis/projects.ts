/** The same small shop in each language. `Draft` has namesakes of `Store`'s members. */
export const PROJECTS: Record<string, string> = {
  typescript: `
-- src/store.ts --
export const LIMIT = 10;
export function encode(item: string) { return item; }
export class Base {
  close() { return 1; }
}
export class Store extends Base {
  size = 0;
  save(item: string) { return item; }
  close() { return 2; }
}
-- src/draft.ts --
export class Draft {
  save() {}
}
export const keep = (draft: Draft) => draft.save();
-- src/index.ts --
export { encode as serialize } from './store';
-- src/main.ts --
import { encode, LIMIT, Store } from './store';
import { serialize } from './index';
export function checkout(store: Store, other) {
  encode('a');
  store.save('b');
  store.close();
  other.save();
  serialize('c');
  return store.size < LIMIT;
}
`,
  python: `
-- shop/__init__.py --
-- shop/store.py --
from django.db import models
LIMIT = 10
def encode(item):
    return item
class Base:
    def close(self):
        return 1
class Store(Base):
    def __init__(self):
        self.size = 0
    def save(self, item):
        return item
    def close(self):
        return 2
class Page(models.Model):
    def publish(self):
        pass
-- shop/draft.py --
class Draft:
    def save(self):
        pass
class Autosave:
    def tick(self):
        self.save()
-- util.py --
def slug(text):
    return text
-- shop/main.py --
from .store import encode, LIMIT, Store, Page
from shop import store as stores
from util import slug
def checkout(store: Store, page: Page):
    encode('a')
    store.save('b')
    store.close()
    page.publish()
    stores.encode(slug('c'))
    return store.size < LIMIT
`,
  go: `
-- go.mod --
module x.test/shop
-- store/store.go --
package store
const Limit = 10
func Encode(item string) string { return item }
type Closer interface{ Close() }
type Store struct {
	Size int
}
func (s *Store) Save(item string) {}
func (s *Store) Close() {}
-- draft.go --
package main
type Draft struct{}
func (d Draft) Save() {}
-- main.go --
package main
import "x.test/shop/store"
var empty = store.Store{Size: 0}
func checkout(s *store.Store, c store.Closer) bool {
	store.Encode("a")
	s.Save("b")
	c.Close()
	return s.Size < store.Limit
}
`,
};
