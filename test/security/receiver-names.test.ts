import { expect, test } from 'vitest';
import { openProject } from '../support/ask.js';

test('a call on a receiver is shown with the name that the method gives it', async () => {
  const { text } = await openProject(`
-- go.mod --
module example.com/m
-- main.go --
package main
import ("database/sql"; "net/http")
type Store struct{ db *sql.DB }
func (s *Store) list(w http.ResponseWriter, r *http.Request) { s.db.QueryRow("SELECT 1") }
func main() { http.HandleFunc("/list", (&Store{}).list) }`);
  expect(await text('attack_surface', {})).toContain('reaches sql s.db.QueryRow');
});
