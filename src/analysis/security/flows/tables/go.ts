import { oneOf, SMALL_KEY, type LanguageTable } from './table.js';

const DATABASE = /(?:^(?:database\/sql|github\.com\/jmoiron\/sqlx)\..*|\b(?:db|DB|tx))/.source;

export const go: LanguageTable = {
  words:
    /"os\/exec"|syscall\.Exec|\.(?:Query\w*|Exec\w*|Prepare\w*|Raw|Where|Order|Select\w*|MustExec)\(|\b(?:db|DB|tx)\.Get|\b(?:os|ioutil)\.(?:Open|Create|Read[FD]|WriteF|Remove|Rename|Mkdir)|ServeFile|\.(?:File|FileAttachment|Attachment|SendFile|SaveUploadedFile)\(|\/template"|"net\/http"|"crypto\/(?:md5|sha1|des|rc4|rsa)"|"math\/rand|InsecureSkipVerify|"encoding\/gob"|goja|otto|yaegi/,
  sources: oneOf(
    /(?:net\/http\.Request\(\)|\S*\/(?:gin|echo)\.Context\(\)\.Request(?:\(\))?)\.(?:URL\.(?:Query|Path|RawPath|RawQuery)|Body|Header|Form|PostForm|MultipartForm|FormValue|PostFormValue|FormFile|PathValue|Cookies?|RequestURI|Referer|UserAgent)/,
    /\S*\/(?:gin\.Context|echo\.Context|fiber\.Ctx)\(\)\.(?:(?:Default|Get)?(?:Query|PostForm)\w*|Params?|Form(?:Value|File|Params)|MultipartForm|GetHeader|GetRawData|Cookies?|Body|(?:Should|Must)?Bind\w*|(?:Body|Query|Params)Parser)/,
    /\S*\/(?:mux\.Vars|chi\.URLParam|httprouter\.Params\(\)\.ByName)/,
    /\S*\/mcp\.CallToolRequest\(\)\.(?:Params|GetString|RequireString|GetArguments)/,
  ),
  registrations: [{ callee: /\/mcp\.AddTool$/, origin: 'tool', isInput: (index) => index === 2 }],
  sinks: [
    { rule: 'command-injection', callee: /^os\/exec\.Command$|^syscall\.Exec$/, vectorFrom: 0 },
    { rule: 'command-injection', callee: /^os\/exec\.CommandContext$/, vectorFrom: 1 },
    { rule: 'code-injection', callee: /\/(?:goja|otto|interp)\.\w+\(\)\.(?:RunString|Run|Eval)$/ },
    {
      rule: 'sql-injection',
      callee: new RegExp(`${DATABASE}\\.(?:Query|QueryRow|Exec|Prepare|Queryx|QueryRowx|MustExec|Raw)$`),
      unless: /^\S*(?:ctx|[cC]ontext)\S* /,
    },
    { rule: 'sql-injection', callee: new RegExp(`${DATABASE}\\.(?:Query|QueryRow|Exec|Prepare)Context$`), args: [1] },
    { rule: 'sql-injection', callee: /(?:gorm.*|\b(?:db|DB|tx)\b.*)\.(?:Raw|Order|Group|Having)$/ },
    {
      rule: 'sql-injection',
      callee: /\.(?:Query\w*|Exec\w*|Prepare\w*|Raw|Get|Select)$/,
      args: [0, 1],
      needsSql: true,
    },
    { rule: 'sql-injection', callee: /\.(?:Where|Or|Joins)$/, needsSql: true },
    {
      rule: 'path-traversal',
      callee: oneOf(
        /(?:os|io\/ioutil)\.(?:Open|OpenFile|Create|ReadFile|WriteFile|ReadDir|Remove|RemoveAll|Mkdir|MkdirAll)/,
        /\S*\.(?:Context|Ctx)\(\)\.(?:File|FileAttachment|Attachment|SendFile)/,
      ),
    },
    { rule: 'path-traversal', callee: /^os\.Rename$/, args: [0, 1] },
    { rule: 'path-traversal', callee: /\.SaveUploadedFile$/, args: [1] },
    { rule: 'path-traversal', callee: /^net\/http\.ServeFile$/, args: [2] },
    { rule: 'template-injection', callee: /^(?:text|html)\/template\..*\.Parse$/ },
    { rule: 'unsafe-deserialization', callee: /^encoding\/gob\.NewDecoder$/ },
    { rule: 'ssrf', callee: /^net\/http\.(?:Client\(\)\.|DefaultClient\.)?(?:Get|Post|PostForm|Head)$/ },
    { rule: 'ssrf', callee: /^net\/http\.NewRequest$/, args: [1] },
    { rule: 'ssrf', callee: /^net\/http\.NewRequestWithContext$/, args: [2] },
  ],
  sanitisers: {
    all: /^(?:strconv\.(?:Atoi|Itoa|Parse\w+|Format\w+)|len|u?int\d*|encoding\/hex\.EncodeToString|\S*uuid\.(?:Must)?Parse)$/,
    'command-injection': /(?:shellescape|shellquote)\.\w+$/,
    'sql-injection': /\.Quote(?:Identifier|Literal)$/,
    'path-traversal': /^path(?:\/filepath)?\.(?:Base|Ext)$|\.SecureJoin$/,
  },
  carriers:
    /^(?:string|Sprint[fl]?n?|Fprint[fl]?n?|Join|JoinPath|Clean|Abs|Dir|FromSlash|Trim\w*|To(?:Lower|Upper)|Replace\w*|Split\w*|Cut\w*|Fields|\w+Unescape|Parse|ParseRequestURI|ReadAll|Copy|New(?:Decoder|Reader|Buffer\w*|Scanner)|(?:Limit|MaxBytes)Reader|Unmarshal|DecodeString|DecodeJSON)$/,
  weakCalls: [
    { weakness: 'hash', callee: /^crypto\/(?:md5|sha1)\.(?:New|Sum)$/ },
    { weakness: 'cipher', callee: /^crypto\/(?:des|rc4)\.New\w*Cipher$/ },
    { weakness: 'key', callee: /^crypto\/rsa\.GenerateKey$/, given: SMALL_KEY },
    { weakness: 'random', callee: /^math\/rand\.(?:Int\w*|Uint\w*|Read|N)$/ },
  ],
  tlsSettings: /^InsecureSkipVerify=true$/,
};
