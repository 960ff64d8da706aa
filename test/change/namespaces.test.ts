import { expect, test } from 'vitest';
import { placesOf } from '../support/ask.js';
import { openRepository } from './support.js';

async function brokenAfter(archive: string, files: Record<string, string>) {
  const repository = await openRepository(archive);
  await repository.write(files);
  return placesOf((await repository.data('get_pr_context')).broken);
}

test('an import of a namespace that is gone is broken, and that of a dependency is not', async () => {
  const archive = `
-- Mailer.php --
<?php namespace App\\Mail; class Mailer {}
-- use.php --
<?php
use App\\Mail\\Mailer;
use Other\\Logger;
`;
  expect(await brokenAfter(archive, { 'Mailer.php': '<?php namespace Post; class Mailer {}' })).toEqual(['use.php:2']);
});

test('a renamed type is broken where a global variable names it with its namespace', async () => {
  const archive = `
-- vec.hpp --
namespace store { struct Vec {}; }
-- main.cpp --
#include "vec.hpp"
store::Vec all;
`;
  expect(await brokenAfter(archive, { 'vec.hpp': 'namespace store { struct List {}; }' })).toEqual(['main.cpp:2']);
});
