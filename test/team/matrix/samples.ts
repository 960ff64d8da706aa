/** Arguments that each tool accepts, made from its schema. The matrix fails for a tool that refuses its sample. */
import { describeTool } from '../../../src/app/tools/tool-description.js';
import { TOOLS, UNLISTED_TOOLS } from '../../../src/toolsets/index.js';
import { UNSERVED_TOOLS } from './needs.js';

export const EVERY_TOOL = [...TOOLS, ...UNLISTED_TOOLS];
export const SERVED = EVERY_TOOL.filter(({ name }) => !UNSERVED_TOOLS.includes(name));

const FILE = 'src/checkout.ts';
const BY_NAME = {
  file: FILE,
  file_path: FILE,
  filePath: FILE,
  filename: FILE,
  path: FILE,
  paths: [FILE],
  predicate: 'USES',
  line: 2,
  origins: ['encodeItem'],
  to: 'encodeItem',
};
const BY_TOOL = {
  architecture_link: { symbol: 'checkout' },
  architecture_context: { files: [FILE] },
  ast_grep_search: { pattern: 'store.save($A)' },
  ast_grep_dump: { file: FILE },
  find_definition: { symbol: 'checkout' },
  get_doc_section: { query: 'shop' },
  get_config_entries: { query: 'shop' },
  get_implementation_context: { paths: [FILE] },
  handoff_context: { files: [FILE] },
  impacted_files: { changed_files: [FILE] },
  update_review_comment: { status: 'resolved' },
  pilens_read_symbol: { symbol: 'checkout' },
  read_symbol: { symbol: 'checkout' },
  file_history: { file: FILE },
  search_graph_nodes: { query: 'checkout' },
  pilens_ast_grep_search: { pattern: 'store.save($A)' },
};

function valueOf(name, schema) {
  if (name in BY_NAME) return BY_NAME[name];
  if (schema.type === 'array') return [valueOf(name.replace(/s$/, ''), schema.items)];
  if (schema.type === 'object')
    return Object.fromEntries(schema.required.map((each) => [each, valueOf(each, schema.properties[each])]));
  return schema.enum?.[0] ?? { string: 'checkout', integer: 1, number: 1, boolean: false }[schema.type];
}

const SAMPLES = new Map(
  EVERY_TOOL.map((tool) => [
    tool,
    { ...valueOf('', { required: [], ...describeTool(tool).inputSchema }), ...BY_TOOL[tool.name] },
  ]),
);

export const sampleFor = (tool) => SAMPLES.get(tool);
