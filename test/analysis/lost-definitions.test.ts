import { expect, test } from 'vitest';
import { committedProject } from './edited.js';

const PROJECT = `
-- util.h --
int clamp(int x);
int twice(int x);
-- util.c --
#include "util.h"
int clamp(int x) { return x; }
int twice(int x) { return x; }
-- win32/util.c --
int twice(int x) { return x; }
-- main.c --
#include "util.h"
int main(void) {
  twice(1);
  return clamp(1);
}
-- db.hpp --
struct Db { int Put(int k); };
-- db.cpp --
#include "db.hpp"
int Db::Put(int k) { return k; }
-- use.cpp --
#include "db.hpp"
int use(Db &db) { return db.Put(1); }`;

test.each([
  ['util.c', 'clamp', /broken references: 1\nmain\.c\n {2}4 main/],
  ['db.cpp', 'Put', /broken references: 1\nuse\.cpp\n {2}2 use/],
])('calls are broken when %s renames %s and its prototype stays', async (path, name, expected) => {
  const project = await committedProject(PROJECT);
  await project.replace(path, name, 'renamed');
  expect(await project.text('get_pr_context', {})).toMatch(expected);
});

test('calls are not broken while another definition remains', async () => {
  const project = await committedProject(PROJECT);
  await project.replace('util.c', 'twice', 'renamed');
  expect(await project.text('get_pr_context', {})).not.toMatch(/broken references: [1-9]/);
});
