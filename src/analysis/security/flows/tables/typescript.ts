import { oneOf, SMALL_KEY, WEAK_HASH_NAME, type LanguageTable } from './table.js';

const INPUT = /(?:body|rawBody|query|params|headers|cookies|url|originalUrl|path|files?|nextUrl|payload)/.source;
const READERS = /(?:get|header|param|query|queries|json|text|formData|parseBody|valid|on)\(\)/.source;
const FS = /(?:fs|fs\/promises|fs-extra|graceful-fs)(?:\.promises)?/.source;
const INPUT_MEMBER = new RegExp(`^(?:${INPUT}|req|request)$`);

export const typescript: LanguageTable = {
  words:
    /child_process|shelljs|execa|\beval\b|\bFunction\(|['":]vm2?['"]|\.(?:query|execute|exec|raw|prepare|unsafe|literal|\w+Raw|\$\w+RawUnsafe)\s*[(<]|\b(?:SELECT|INSERT|UPDATE|DELETE)\s|\bselect\s.*\bfrom\s|['":]fs(?:\/promises|-extra)?['"]|graceful-fs|\.(?:sendFile|download|mv)\(|\bfetch\b|axios|['":](?:https?|got|needle|request|superagent|undici|ky|crypto|crypto-js|ejs|pug|handlebars|nunjucks|dot|lodash(?:.template)?|underscore|node-serialize|funcster|js-yaml)['"]|Math\.random|rejectUnauthorized|strictSSL|NODE_TLS_REJECT/,
  sources: oneOf(
    new RegExp(`\\?(?:\\w+\\.)?_?(?:req|request)\\.(?:${INPUT}|${READERS})`),
    new RegExp(
      `(?:express\\.Request|fastify\\.FastifyRequest|http\\.IncomingMessage|next\\S*Request)\\(\\)\\.(?:${INPUT}|${READERS})`,
    ),
    /\?ctx\.(?:query|params|headers)/,
  ),
  sourceMarks: /^(?:Body|Query|Param|Headers|UploadedFiles?)$/,
  registrations: [
    { callee: /\.(?:tool|registerTool)$/, origin: 'tool', isInput: (index) => index === 0 },
    { callee: /\.setRequestHandler$/, origin: 'tool', isInput: (index, member) => index === 0 && member === 'params' },
    {
      callee:
        /(?:app|router|server|fastify|express|hono|route)[\w()]*\.(?:get|post|put|patch|delete|all|use)$|\.createServer$/i,
      origin: 'request',
      isInput: (index, member) => index === 0 && INPUT_MEMBER.test(member ?? ''),
    },
  ],
  sinks: [
    {
      rule: 'command-injection',
      callee: oneOf(/child_process\.exec(?:Sync)?/, /shelljs\.exec/, /execa\.(?:execaC|c)ommand(?:Sync)?/),
    },
    {
      rule: 'command-injection',
      callee: oneOf(/child_process\.(?:(?:spawn|execFile)(?:Sync)?|fork)/, /execa(?:\.execa(?:Sync)?|\.sync)?/),
      vectorFrom: 0,
    },
    {
      rule: 'code-injection',
      callee: oneOf(
        /(?:global(?:This)?\.|window\.)?eval/,
        /vm\.(?:runIn\w+Context|runInContext|Script|compileFunction)/,
        /vm2\.\w+\(\)\.run/,
      ),
    },
    { rule: 'code-injection', callee: /^Function$/, args: [0, 1, 2, 3] },
    {
      rule: 'sql-injection',
      callee:
        /\.(?:\$\w+RawUnsafe|(?:where|orWhere|having|orderBy|groupBy|join)Raw)$|(?:knex|db|trx|sql|sequelize)[\w()]*\.(?:raw|literal|unsafe)$/i,
    },
    {
      rule: 'sql-injection',
      callee:
        /(?:^(?:pg|mysql2?|mssql|sqlite3|better-sqlite3|sequelize|typeorm)\b.*|\b(?:db|pool|conn|connection|sequelize|database))\.(?:query|execute|exec|prepare)$/,
      args: [0, 'text', 'sql'],
    },
    {
      rule: 'sql-injection',
      callee:
        /\.(?:query|execute|exec|prepare|raw|all|get|run|each|any|one|many|none|oneOrNone|where|andWhere|orWhere)$/,
      args: [0, 'text', 'sql'],
      needsSql: true,
    },
    {
      rule: 'path-traversal',
      callee: new RegExp(
        `^${FS}\\.(?:readFile|writeFile|appendFile|create(?:Read|Write)Stream|unlink|rm|rmdir|readdir|open|mkdir|remove|outputFile|readJson|writeJson|chmod|truncate)(?:Sync)?$`,
      ),
    },
    {
      rule: 'path-traversal',
      callee: new RegExp(`^${FS}\\.(?:rename|copyFile|cp|copy|move|symlink)(?:Sync)?$`),
      args: [0, 1],
    },
    {
      rule: 'path-traversal',
      callee: /(?:\bres|[rR]esponse(?:\(\))?)(?:\.\w+\(\))*\.(?:sendFile|download)$|\.files\b.*\.mv$/,
      unless: /\broot=/,
    },
    {
      rule: 'template-injection',
      callee: oneOf(
        /(?:ejs|pug|handlebars)\.(?:render|compile)/,
        /nunjucks\S*\.(?:renderString|compile)/,
        /(?:lodash|underscore|dot)[./]template/,
      ),
    },
    { rule: 'unsafe-deserialization', callee: oneOf(/node-serialize\.unserialize/, /funcster\.deepDeserialize/) },
    {
      rule: 'ssrf',
      callee: oneOf(
        /(?:globalThis\.|node-|cross-|undici\.)?fetch/,
        /(?:axios(?:\.create\(\))?|got|ky|superagent|request|needle)(?:\.(?:get|post|put|patch|delete|head|request|stream))?/,
        /(?:https?|undici)\.(?:get|request)/,
        /@nestjs\/axios\.HttpService\(\)\.(?:get|post|put|delete)/,
      ),
      args: [0, 'url', 'uri', 'host', 'hostname', 'baseURL'],
    },
  ],
  sanitisers: {
    all: /^(?:Number|BigInt|Boolean|Date|parseInt|parseFloat|Math\.\w+|Number\.\w+)$|\.(?:digest|toFixed|indexOf|includes|test|toISOString)$/,
    'command-injection': /quote$|escape\w*$|^shell-escape$/i,
    'code-injection': /^JSON\.stringify$/,
    'sql-injection': /(?:escape\w*|quote\w*)$|^(?:pg-format|(?:mysql2?|sqlstring)\S*\.format)$/i,
    'path-traversal': /basename$|extname$|sanitize-?(?:file-?name|path)$|^encodeURIComponent$/i,
  },
  carriers:
    /^(?:String|URL|URLSearchParams|Request|join|resolve|normalize|concat|replace|replaceAll|format|from|parse|safeParse|stringify|decodeURI(?:Component)?|encodeURI(?:Component)?|unescape|atob|assign|values|entries|keys|all|freeze|trim|toLower|merge|pick|dirname|structuredClone)$/,
  weakCalls: [
    { weakness: 'hash', callee: /^crypto\.(?:createHash|hash)$/, given: WEAK_HASH_NAME },
    { weakness: 'hash', callee: /^crypto-js\.(?:MD5|SHA1)$/ },
    { weakness: 'cipher', callee: /^crypto\.createCipheriv$/, given: /^(?:des|rc[24]|bf|blowfish|\S*-ecb)/i },
    { weakness: 'cipher', callee: /^crypto\.createCipher$|^crypto-js\.(?:DES|TripleDES|RC4)\.encrypt$/ },
    { weakness: 'key', callee: /^crypto\.generateKeyPair(?:Sync)?$/, given: SMALL_KEY },
    { weakness: 'random', callee: /^Math\.random$/ },
  ],
  tlsSettings: /^(?:(?:rejectUnauthorized|strictSSL)=false|NODE_TLS_REJECT_UNAUTHORIZED=0)$/,
};
