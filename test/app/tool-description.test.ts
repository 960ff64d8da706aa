import { expect, test } from 'vitest';
import { z } from 'zod';
import { listTools } from '../../src/app/index.js';
import { describeTool } from '../../src/app/tools/tool-description.js';

const schemaOf = (shape: z.ZodRawShape) =>
  describeTool({ name: 'tool', input: z.strictObject(shape) } as never).inputSchema;

test('keeps what a model needs and drops what some reject', () => {
  const schema = schemaOf({
    query: z.string().min(1).describe('What to find.'),
    limit: z.int().positive().default(5),
    depth: z.int().min(1).max(4).nullish().describe('How far.'),
    kinds: z.union([z.array(z.enum(['a', 'b'])), z.string()]).optional(),
  });
  expect(schema).toEqual({
    type: 'object',
    properties: {
      query: { type: 'string', description: 'What to find.' },
      limit: { type: 'integer', minimum: 1, default: 5 },
      depth: { type: 'integer', description: 'How far.', minimum: 1, maximum: 4 },
      kinds: { type: 'array', items: { type: 'string', enum: ['a', 'b'] } },
    },
    required: ['query'],
  });
});

test('refuses an argument that is not flat', () => {
  expect(() => schemaOf({ range: z.object({ from: z.int() }) })).toThrow('tool.range');
});

test('no client cuts the description of a tool', () => {
  const lengths = listTools().map(({ description }) => description.length);
  expect(lengths).not.toEqual([]);
  expect(Math.max(...lengths)).toBeLessThanOrEqual(2048);
});
