import type { SecurityRule } from '../model.js';
import { examplesOf } from './examples.js';

const CRYPTO = "import crypto from 'node:crypto';";

export const CRYPTOGRAPHY_RULES: readonly SecurityRule[] = [
  {
    id: 'weak-hash',
    title: 'Weak hash',
    cwe: 328,
    why: 'Collisions can be made for MD5 and SHA-1, and both are so fast that passwords hashed with them can be guessed.',
    fix: 'Use SHA-256 or better, and for passwords Argon2, scrypt or bcrypt. A checksum that protects nothing may stay.',
    examples: examplesOf({
      typescript: [
        CRYPTO,
        "res.send(crypto.createHash('md5').update(req.body).digest('hex'));",
        "res.send(crypto.createHash('sha256').update(req.body).digest('hex'));",
      ],
      python: [
        'import hashlib',
        'return hashlib.md5(request.body).hexdigest()',
        'return hashlib.sha256(request.body).hexdigest()',
      ],
      go: ['crypto/md5 crypto/sha256', 'w.Write(md5.New().Sum(nil))', 'w.Write(sha256.New().Sum(nil))'],
      java: [
        'java.security.MessageDigest',
        'MessageDigest.getInstance("MD5");',
        'MessageDigest.getInstance("SHA-256");',
      ],
    }),
  },
  {
    id: 'weak-cipher',
    title: 'Weak cipher or mode',
    cwe: 327,
    why: 'DES, RC4 and their like can be broken, and ECB shows which blocks of a message are equal.',
    fix: 'Use AES-GCM or ChaCha20-Poly1305, with a new nonce for each message.',
    examples: examplesOf({
      typescript: [
        CRYPTO,
        "crypto.createCipheriv('aes-256-ecb', key, null);",
        "crypto.createCipheriv('aes-256-gcm', key, crypto.randomBytes(12));",
      ],
      python: [
        'from Crypto.Cipher import AES',
        'return AES.new(KEY, AES.MODE_ECB)',
        'return AES.new(KEY, AES.MODE_GCM)',
      ],
      go: [
        'crypto/aes crypto/cipher crypto/des',
        'des.NewCipher(key)',
        'block, _ := aes.NewCipher(key)\ncipher.NewGCM(block)',
      ],
      java: [
        'javax.crypto.Cipher',
        'Cipher.getInstance("AES/ECB/PKCS5Padding");',
        'Cipher.getInstance("AES/GCM/NoPadding");',
      ],
    }),
  },
  {
    id: 'weak-key',
    title: 'Small key',
    cwe: 326,
    why: 'An RSA or DSA key of fewer than 2048 bits leaves too little margin against being broken.',
    fix: 'Use at least 2048 bits, or an elliptic curve.',
    examples: examplesOf({
      typescript: [
        CRYPTO,
        "crypto.generateKeyPairSync('rsa', { modulusLength: 1024 });",
        "crypto.generateKeyPairSync('rsa', { modulusLength: 3072 });",
      ],
      python: ['from Crypto.PublicKey import RSA', 'return RSA.generate(1024)', 'return RSA.generate(3072)'],
      go: ['crypto/rand crypto/rsa', 'rsa.GenerateKey(rand.Reader, 1024)', 'rsa.GenerateKey(rand.Reader, 3072)'],
      java: [
        'java.security.KeyPairGenerator',
        'KeyPairGenerator.getInstance("RSA").initialize(1024);',
        'KeyPairGenerator.getInstance("RSA").initialize(3072);',
      ],
    }),
  },
  {
    id: 'weak-random',
    title: 'Predictable secret',
    cwe: 338,
    why: "An ordinary generator's next values can be worked out from a few earlier ones.",
    fix: "Take tokens, passwords and nonces from the platform's cryptographic generator.",
    examples: examplesOf({
      typescript: [
        CRYPTO,
        'res.json({ token: Math.random().toString(36) });',
        "res.json({ token: crypto.randomBytes(32).toString('hex') });",
      ],
      python: [
        'import random\nimport secrets',
        'return {"token": random.getrandbits(128)}',
        'return {"token": secrets.token_hex(32)}',
      ],
      go: ['math/rand github.com/google/uuid', 'saveToken(rand.Int63())', 'saveToken(uuid.NewString())'],
      java: [
        'java.security.SecureRandom',
        'long token = new java.util.Random().nextLong();',
        'long token = new SecureRandom().nextLong();',
      ],
    }),
  },
  {
    id: 'tls-verification-disabled',
    title: 'TLS certificate not checked',
    cwe: 295,
    why: 'Without the check, anyone on the way can pose as the server, and read and change the traffic.',
    fix: 'Leave the check on. For a private authority, add its certificate to those that are trusted.',
    examples: examplesOf({
      typescript: [
        "import https from 'node:https';",
        'new https.Agent({ rejectUnauthorized: false });',
        'new https.Agent({ ca: privateAuthority });',
      ],
      python: [
        'import requests',
        'return requests.get("https://example.com", verify=False)',
        'return requests.get("https://example.com", verify="authority.pem")',
      ],
      go: [
        'crypto/tls',
        'connect(&tls.Config{InsecureSkipVerify: true})',
        'connect(&tls.Config{RootCAs: authorities})',
      ],
      java: [
        'javax.net.ssl.HttpsURLConnection',
        'HttpsURLConnection.setDefaultHostnameVerifier((host, session) -> true);',
        'HttpsURLConnection.setDefaultSSLSocketFactory(Authorities.socketFactory());',
      ],
    }),
  },
];
