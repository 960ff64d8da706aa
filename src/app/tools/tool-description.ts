/** Tool definitions as plain JSON. Some models reject a whole request over one keyword they do not know. */
import { toJSONSchema, type core } from 'zod';
import type { Tool } from '../../toolkit/tool.js';
import type { ArgumentSchema, InputSchema, ToolDescription } from '../types.js';

type Schema = core.JSONSchema.JSONSchema;

const TYPES = ['string', 'integer', 'number', 'boolean', 'array', 'object'] as const;

/** Zod bounds every integer by the safe range, which tells a reader nothing. */
function chosenBound(bound: number | undefined): number | undefined {
  return bound !== undefined && Math.abs(bound) < Number.MAX_SAFE_INTEGER ? bound : undefined;
}

/** Of several accepted forms, the first is the one advertised. The tool still checks all that is left out here. */
function portable(name: string, given: unknown, isItem = false): ArgumentSchema {
  const outer = (given ?? {}) as Schema;
  const schema: Schema = { ...outer.anyOf?.[0], ...outer };
  const type = TYPES.find((each) => each === [schema.type].flat()[0]);
  if (type === undefined || (type === 'object' && !isItem))
    throw new Error(`The argument ${name} has no type that every client understands.`);
  const afterExclusive = type === 'integer' && typeof schema.exclusiveMinimum === 'number';
  const keywords = {
    description: schema.description,
    enum: type === 'string' ? schema.enum?.map(String) : undefined,
    items: type === 'array' ? portable(name, schema.items, true) : undefined,
    properties: type === 'object' ? portableEach(name, schema.properties) : undefined,
    required: type === 'object' ? schema.required : undefined,
    minimum: chosenBound(afterExclusive ? Number(schema.exclusiveMinimum) + 1 : schema.minimum),
    maximum: chosenBound(schema.maximum),
    default: schema.default,
  };
  return { type, ...Object.fromEntries(Object.entries(keywords).filter(([, value]) => value !== undefined)) };
}

function portableEach(owner: string, properties: Schema['properties'] = {}): Record<string, ArgumentSchema> {
  return Object.fromEntries(Object.entries(properties).map(([key, each]) => [key, portable(`${owner}.${key}`, each)]));
}

// A server describes each tool several times: for MCP, for its routes and for OpenAPI.
const converted = new WeakMap<Tool['input'], Schema>();

export function inputSchemaOf(owner: string, input: Tool['input']): InputSchema {
  const schema = converted.get(input) ?? toJSONSchema(input, { io: 'input' });
  converted.set(input, schema);
  const { properties, required = [] } = schema;
  return {
    type: 'object',
    properties: portableEach(owner, properties),
    ...(required.length > 0 && { required: [...required] }),
  };
}

export function describeTool(tool: Tool): ToolDescription {
  const { name, toolset, title, description, input, permission, overwritesFiles } = tool;
  return {
    name,
    toolset,
    title,
    description,
    inputSchema: inputSchemaOf(name, input),
    readOnly: permission === 'read',
    ...(overwritesFiles && { destructive: true }),
  };
}
