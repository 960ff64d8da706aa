import { oneOf, SMALL_KEY, WEAK_HASH_NAME, type LanguageTable } from './table.js';

export const java: LanguageTable = {
  words:
    /\b(?:Runtime|ProcessBuilder|ScriptEngine\w*|GroovyShell|parseExpression|execute\w*|prepare(?:Statement|Call)|create(?:Native|SQL)?Query|\w*[jJ]dbc\w*|File(?:In|Out)putStream|File(?:Reader|Writer|SystemResource)|RandomAccessFile|Files|File|Velocity\w*|Template|ObjectInputStream|XMLDecoder|XStream|URL|HttpRequest|HttpGet|HttpPost|RestTemplate|WebClient|Jsoup|MessageDigest|DigestUtils|Cipher|KeyPairGenerator|Random|Math\.random|\w*HostnameVerifier|TrustAllStrategy)\b/,
  sources:
    /^(?:Http)?ServletRequest\(\)\.get(?:Parameter\w*|Headers?|QueryString|Cookies|InputStream|Reader|PathInfo|RequestURI|Parts?)$/,
  sourceMarks:
    /^(?:Request(?:Param|Body|Header|Part)|PathVariable|CookieValue|ModelAttribute|(?:Query|Path|Form|Header|Cookie|Bean|Tool)Param)$/,
  routeMarks: /^(?:(?:Get|Post|Put|Patch|Delete|Request)Mapping|GET|POST|PUT|DELETE)$/,
  toolMarks: /^(?:Mcp)?Tool$/,
  injected: /^(?:Http\w+|Model\w*|Principal|Authentication\w*|BindingResult|Locale|Context|Value|\w+Attributes?)$/,
  registrations: [],
  sinks: [
    { rule: 'command-injection', callee: /^Runtime(?:\.getRuntime)?\(\)\.exec$/ },
    { rule: 'command-injection', callee: /^ProcessBuilder(?:\(\)\.command)?$/, vectorFrom: 0 },
    {
      rule: 'code-injection',
      callee: oneOf(
        /ScriptEngine.*\.eval/,
        /GroovyShell\(\)\.evaluate/,
        /(?:Spel)?ExpressionParser\(\)\.parseExpression/,
      ),
    },
    {
      rule: 'sql-injection',
      callee: oneOf(
        /(?:Statement|.*\.createStatement)\(\)\.(?:execute\w*|addBatch)/,
        /.*\.(?:prepare(?:Statement|Call)|create(?:Native|SQL)Query)/,
        /(?:EntityManager|Session)\(\)\.createQuery/,
        /\w*Jdbc(?:Template|Operations)\(\)\.(?:query\w*|update|execute|batchUpdate)/,
      ),
    },
    { rule: 'sql-injection', callee: /\.(?:execute\w*|query\w*|createQuery|update)$/, needsSql: true },
    {
      rule: 'path-traversal',
      callee: oneOf(
        /File(?:InputStream|OutputStream|Reader|Writer|SystemResource)|RandomAccessFile/,
        /Files\.(?:read\w+|write\w*|delete\w*|new\w+|lines|list)/,
        /MultipartFile\(\)\.transferTo/,
      ),
    },
    { rule: 'path-traversal', callee: /^Files\.(?:copy|move)$/, args: [1] },
    { rule: 'path-traversal', callee: /^File\(\)\.(?:delete|listFiles)$/, args: [-1] },
    { rule: 'template-injection', callee: /^Velocity(?:Engine\(\))?\.evaluate$/, args: [3] },
    { rule: 'template-injection', callee: /^Template$/, args: [1] },
    { rule: 'unsafe-deserialization', callee: oneOf(/ObjectInputStream|XMLDecoder/, /XStream\(\)\.fromXML/) },
    { rule: 'ssrf', callee: /^(?:URL|URI.*\.toURL)\(\)\.open(?:Connection|Stream)$/, args: [-1] },
    {
      rule: 'ssrf',
      callee: oneOf(
        /RestTemplate\(\)\.(?:\w+For\w+|exchange)/,
        /Http(?:Get|Post)|Jsoup\.connect|HttpRequest\.newBuilder/,
        /(?:HttpRequest|WebClient).*\.uri/,
      ),
    },
  ],
  sanitisers: {
    all: /^(?:Integer|Long|Double|Boolean|UUID)\.\w+$|\.(?:length|size|hashCode)$/,
    'path-traversal': /^(?:File\(\)|FilenameUtils)\.getName$|\.getFileName$/,
    'sql-injection': /\.(?:enquote\w+|encodeForSQL)$/,
  },
  carriers:
    /^(?:String\w*|File|URL|URI|\w+InputStream|\w+Reader|format|formatted|concat|append|replace\w*|join|valueOf|of|asList|resolve|create|decode|orElse)$/,
  weakCalls: [
    { weakness: 'hash', callee: /^MessageDigest\.getInstance$/, given: WEAK_HASH_NAME },
    { weakness: 'hash', callee: /^DigestUtils\.(?:md5|sha1)\w*$/ },
    // Without a mode, AES means ECB. With RSA the word means nothing.
    { weakness: 'cipher', callee: /^Cipher\.getInstance$/, given: /^(?:DES|RC[24]|Blowfish|AES(?:\/ECB|$))/i },
    { weakness: 'key', callee: /^KeyPairGenerator.*\.initialize$/, given: SMALL_KEY },
    { weakness: 'random', callee: /^(?:Random\(\)\.next\w+|Math\.random)$/ },
    {
      weakness: 'tls',
      callee: /HostnameVerifier$|\.(?:hostnameVerifier|loadTrustMaterial)$/,
      given: /Noop|ALLOW_ALL|TrustAll|=>true/,
    },
  ],
};
