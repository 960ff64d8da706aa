/** The arguments that memory's tools and routes share. */
import * as z from 'zod';
import * as limits from '../../analysis/memory/limits.js';
import { choice, entriesOf, flag, integer, listOf, storedText } from '../../toolkit/arguments.js';
import { BYTES_PER_TOKEN } from '../../toolkit/budget.js';

export const OF_MEMORY = { toolset: 'memory', needsSwitch: 'memory' } as const;

const RECALL_TOKENS = limits.MAX_RECALL_BYTES / BYTES_PER_TOKEN;
export const RECALL_BUDGET = { defaultTokens: RECALL_TOKENS, maxTokens: RECALL_TOKENS };

export const DEPTH = integer(1, limits.MAX_HOPS).optional().describe('Hops: 1 (default) or 2');
export const MEMORY_SCOPE = choice(['session', 'repository']).optional().describe('Default session: this chat');

const TYPE = storedText(limits.MAX_TYPE_LENGTH).optional();
const ALIASES = listOf(storedText(limits.MAX_ALIAS_LENGTH)).optional();
const PREDICATE = z
  .string({ error: 'a string' })
  .refine((value) => value.length <= limits.MAX_PREDICATE_LENGTH && limits.PREDICATE.test(value), {
    error: `in UPPER_SNAKE_CASE, such as DEPENDS_ON, and at most ${limits.MAX_PREDICATE_LENGTH} characters`,
  });
const SOURCE = storedText(limits.MAX_SOURCE_LENGTH).optional().describe('Where this comes from');

export const TRIPLES = {
  triples: entriesOf(
    {
      subject: storedText(limits.MAX_SUBJECT_LENGTH),
      predicate: PREDICATE,
      object: storedText(limits.MAX_OBJECT_LENGTH),
      subject_type: TYPE,
      object_type: TYPE,
      subject_aliases: ALIASES,
      object_aliases: ALIASES,
      replace: flag().optional(),
    },
    { most: limits.MAX_TRIPLES },
  ).describe(`At most ${limits.MAX_TRIPLES}`),
  source: SOURCE,
};

export const TURNS = {
  turns: entriesOf(
    { role: choice(['user', 'assistant', 'tool', 'system']), content: storedText(limits.MAX_TURN_LENGTH) },
    { most: limits.MAX_TURNS },
  ).describe(`At most ${limits.MAX_TURNS}, oldest first`),
  source: SOURCE,
};
