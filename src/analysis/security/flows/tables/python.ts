import { oneOf, SMALL_KEY, WEAK_HASH_NAME, type LanguageTable } from './table.js';

const INPUT =
  /(?:args|form|values|json|data|files|cookies|headers|view_args|stream|query_string|GET|POST|FILES|COOKIES|META|body|query_params|path_params|match_info|query|path|get_json|get_data)/
    .source;
const CLIENT =
  /(?:requests(?:\.[sS]ession\(\))?|httpx(?:\.(?:Async)?Client\(\))?|aiohttp\.ClientSession\(\)|urllib3(?:\.PoolManager\(\))?)/
    .source;

export const python: LanguageTable = {
  words:
    /subprocess|\b(?:system|popen|spawn[lv]\w*|exec[lv]\w*|eval|exec|open|execute\w*|raw|extra|RawSQL|read_sql\w*|sqlalchemy|asyncpg|shutil|pathlib|remove|unlink|rmdir|listdir|rename|makedirs|send_file|FileResponse|render_template_string|Template|from_string|c?[pP]ickle|dill|marshal|jsonpickle|joblib|yaml|requests|httpx|aiohttp|urllib3?|hashlib|Crypto(?:dome)?|cryptography|random|ssl|verify|FILES|files|read_text|read_bytes|write_text|write_bytes)\b/,
  sources: oneOf(
    new RegExp(
      `(?:(?:flask|quart)\\.request|(?:fastapi|starlette\\S*|django\\S*|rest_framework\\S*)\\.(?:Http)?Request\\(\\)|\\?(?:this\\.)?(?:request|req))\\.${INPUT}`,
    ),
  ),
  routeMarks:
    /\.(?:route|api_route|get|post|put|patch|delete|websocket)$|^api_view$|^require_(?:GET|POST|http_methods)$/,
  toolMarks: /\.(?:tool|call_tool)$/,
  injected: /^(?:Depends|Security|Request|Response|BackgroundTasks|Context|\w*Session|\w+Dep|Current\w+|request)$/,
  registrations: [
    { callee: /^django\.(?:urls|conf\.urls)\.(?:path|re_path|url)$/, origin: 'request', isInput: (index) => index > 0 },
    { callee: /\.(?:add_url_rule|add_api_route)$/, origin: 'request', isInput: () => true },
  ],
  sinks: [
    {
      rule: 'command-injection',
      callee: oneOf(
        /os\.(?:system|popen)/,
        /subprocess\.get(?:status)?output/,
        /asyncio\.(?:subprocess\.)?create_subprocess_shell/,
      ),
      args: [0, 'cmd', 'command'],
    },
    {
      rule: 'command-injection',
      callee: oneOf(
        /subprocess\.(?:run|call|check_call|check_output|Popen)/,
        /asyncio\.create_subprocess_exec/,
        /os\.exec[lv]p?e?/,
      ),
      args: [0, 'args'],
      vectorFrom: 0,
    },
    { rule: 'code-injection', callee: /^(?:builtins\.)?(?:eval|exec)$/ },
    {
      rule: 'sql-injection',
      callee: oneOf(/sqlalchemy\S*\.text/, /django\S*\.RawSQL/, /pandas\.read_sql(?:_query)?/, /.*\.objects\b.*\.raw/),
      args: [0, 'sql'],
    },
    { rule: 'sql-injection', callee: /\.objects\b.*\.extra$/, args: ['where', 'select', 'tables'] },
    {
      rule: 'sql-injection',
      callee:
        /(?:^(?:sqlite3|psycopg2?|pymysql|MySQLdb|mysql|asyncpg)\b.*|(?:cursor|\bcur|conn|connection|db)(?:\(\))?)\.(?:execute|executemany|executescript|exec_driver_sql)$/,
      args: [0, 'sql', 'query'],
    },
    {
      rule: 'sql-injection',
      callee: /\.(?:execute\w*|exec_driver_sql|raw|query|fetch\w*)$/,
      args: [0, 'sql', 'query'],
      needsSql: true,
    },
    { rule: 'sql-injection', callee: /\.extra$/, args: ['where'] },
    {
      rule: 'path-traversal',
      callee: oneOf(
        /(?:io\.|os\.|codecs\.|aiofiles\.|gzip\.|tarfile\.)?open/,
        /os\.(?:remove|unlink|rmdir|listdir|scandir|mkdir|makedirs|chmod)/,
        /shutil\.rmtree/,
        /flask\.send_(?:file|from_directory)/,
        /(?:fastapi|starlette)\S*\.FileResponse/,
        /.*\.files\b.*\.save/,
      ),
      args: [0, 'file', 'path'],
    },
    { rule: 'path-traversal', callee: oneOf(/os\.(?:rename|replace)/, /shutil\.(?:copy\w{0,4}|move)/), args: [0, 1] },
    {
      rule: 'path-traversal',
      callee:
        /\.(?:(?:read|write)_(?:text|bytes)|unlink|iterdir)$|(?:^pathlib\..*|\.joinpath\(\).*)\.(?:open|rmdir|mkdir)$/,
      args: [-1],
    },
    {
      rule: 'template-injection',
      callee: oneOf(
        /(?:flask|quart)\.render_template_string/,
        /(?:jinja2|mako\.template|django\.template)\.Template/,
        /(?!.*Sandbox).*(?:jinja|env|engine|Env).*\.from_string/,
      ),
      args: [0, 'source'],
    },
    {
      rule: 'unsafe-deserialization',
      callee: oneOf(
        /(?:_?pickle|cPickle|cloudpickle|dill|marshal|joblib)\.(?:loads?|Unpickler)/,
        /jsonpickle\.decode/,
        /pandas\.read_pickle/,
        /yaml\.(?:unsafe_)?load(?:_all)?/,
      ),
      unless: /(?:Safe|Base|Full)Loader/,
    },
    {
      rule: 'ssrf',
      callee: new RegExp(
        `^(?:${CLIENT}\\.(?:get|post|put|patch|delete|head|options)|urllib\\.request\\.(?:urlopen|urlretrieve)|http\\.client\\.HTTPS?Connection)$`,
      ),
      args: [0, 'url'],
    },
    { rule: 'ssrf', callee: new RegExp(`^${CLIENT}\\.(?:request|stream)$`), args: [1, 'url'] },
  ],
  sanitisers: {
    all: /^(?:int|float|bool|len|uuid\.UUID|decimal\.Decimal)$|\.(?:hexdigest|digest|isoformat|strftime|slugify)$/,
    'command-injection': /^(?:shlex|pipes)\.(?:quote|join)$/,
    'code-injection': /^repr$/,
    'sql-injection': /\.(?:quote\w*|escape\w*|Identifier|Literal|mogrify)$/,
    'path-traversal': /(?:basename|secure_filename|safe_join|get_valid_filename)$/,
  },
  carriers:
    /^(?:str|bytes|list|tuple|dict|sorted|next|iter|map|format|join|joinpath|replace|sub|split|abspath|realpath|normpath|expanduser|dirname|Path|PurePath|unquote\w*|quote|urljoin|urlparse|urlsplit|urlunparse|Request|loads|dumps|\w*b64decode|decodebytes|unhexlify|fromhex|decompress|BytesIO|StringIO|dedent|compile|substitute|\w+Form|\w+Serializer)$/,
  weakCalls: [
    {
      weakness: 'hash',
      callee: /^hashlib\.(?:md5|sha1)$|^Crypto(?:dome)?\.Hash\.(?:MD[245]|SHA1?)\.new$|^cryptography\S*\.(?:MD5|SHA1)$/,
      unless: /usedforsecurity=false/,
    },
    { weakness: 'hash', callee: /^hashlib\.new$/, given: WEAK_HASH_NAME, unless: /usedforsecurity=false/ },
    {
      weakness: 'cipher',
      callee:
        /^Crypto(?:dome)?\.Cipher\.(?:DES3?|ARC[24]|Blowfish)\.new$|^cryptography\S*\.(?:TripleDES|ARC4|Blowfish|ECB)$/,
    },
    { weakness: 'cipher', callee: /^Crypto(?:dome)?\.Cipher\.AES\.new$/, given: /MODE_ECB/ },
    { weakness: 'key', callee: /\.[rd]sa\.generate_private_key$|\.[RD]SA\.generate$/, given: SMALL_KEY },
    { weakness: 'random', callee: /^random\.(?:random|randint|randrange|choices?|sample|getrandbits|randbytes)$/ },
    { weakness: 'tls', callee: /^ssl\._create_unverified_context$/ },
    {
      weakness: 'tls',
      callee: /^(?:requests|httpx|aiohttp)\.|(?:session|client)\.\w+$/i,
      given: /\b(?:verify|ssl|verify_ssl)=false/,
    },
  ],
  tlsSettings:
    /^(?:(?:verify_mode|cert_reqs)=\S*CERT_NONE|(?:check_hostname|\.verify)=false|_create_default_https_context=\S*_create_unverified_context)$/,
};
