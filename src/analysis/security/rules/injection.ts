import type { SecurityRule } from '../model.js';
import { examplesOf } from './examples.js';

export const INJECTION_RULES: readonly SecurityRule[] = [
  {
    id: 'command-injection',
    title: 'Command injection',
    cwe: 78,
    why: 'A shell reads `;`, `|` and `$(…)` in its input, so whoever writes part of a command can run any other.',
    fix: 'Run a fixed program with a vector of arguments and no shell. Put `--` before an argument that could start with a dash.',
    examples: examplesOf({
      typescript: [
        "import cp from 'node:child_process';",
        'cp.exec(`du -s ${req.query.dir}`);',
        "cp.execFile('du', ['-s', '--', req.query.dir]);",
      ],
      python: [
        'import subprocess',
        'subprocess.run("du -s " + request.GET["dir"], shell=True)',
        'subprocess.run(["du", "-s", "--", request.GET["dir"]])',
      ],
      go: [
        'os/exec',
        'exec.Command("sh", "-c", "du -s "+r.FormValue("dir")).Run()',
        'exec.Command("du", "-s", "--", r.FormValue("dir")).Run()',
      ],
      java: [
        '',
        'new ProcessBuilder("sh", "-c", "du -s " + request.getParameter("dir")).start();',
        'new ProcessBuilder("du", "-s", "--", request.getParameter("dir")).start();',
      ],
    }),
  },
  {
    id: 'code-injection',
    title: 'Code injection',
    cwe: 94,
    why: 'Text that is evaluated runs with all the rights of the program.',
    fix: 'Parse the input as data, or pass it to fixed code as a value.',
    examples: examplesOf({
      typescript: ['', 'res.json(eval(req.body.filter));', 'res.json(JSON.parse(req.body.filter));'],
      python: ['import ast', 'return eval(request.POST["filter"])', 'return ast.literal_eval(request.POST["filter"])'],
      go: [
        'github.com/dop251/goja',
        'vm := goja.New()\nvm.RunString("greet(\'" + r.FormValue("name") + "\')")',
        'vm := goja.New()\nvm.Set("name", r.FormValue("name"))\nvm.RunString("greet(name)")',
      ],
      java: [
        'javax.script.ScriptEngine',
        'ScriptEngine engine = Scripts.engine();\nengine.eval("greet(\'" + request.getParameter("name") + "\')");',
        'ScriptEngine engine = Scripts.engine();\nengine.put("name", request.getParameter("name"));\nengine.eval("greet(name)");',
      ],
    }),
  },
  {
    id: 'sql-injection',
    title: 'SQL injection',
    cwe: 89,
    why: 'Input in the text of a statement can change what the statement does, and so read or alter any row.',
    fix: 'Bind values as parameters. Take the names of tables and columns from a fixed list.',
    examples: examplesOf({
      typescript: [
        "import { db } from './db.js';",
        "await db.query(`SELECT * FROM users WHERE name = '${req.query.name}'`);",
        "await db.query('SELECT * FROM users WHERE name = $1', [req.query.name]);",
      ],
      python: [
        'from django.db import connection',
        'name = request.GET["name"]\nconnection.cursor().execute(f"SELECT * FROM users WHERE name = \'{name}\'")',
        'name = request.GET["name"]\nconnection.cursor().execute("SELECT * FROM users WHERE name = %s", [name])',
      ],
      go: [
        '',
        'db.Exec("DELETE FROM users WHERE name = \'" + r.FormValue("name") + "\'")',
        'db.Exec("DELETE FROM users WHERE name = ?", r.FormValue("name"))',
      ],
      java: [
        '',
        'Database.open().createStatement().execute("DELETE FROM users WHERE name = \'" + request.getParameter("name") + "\'");',
        'var statement = Database.open().prepareStatement("DELETE FROM users WHERE name = ?");\nstatement.setString(1, request.getParameter("name"));\nstatement.execute();',
      ],
    }),
  },
  {
    id: 'path-traversal',
    title: 'Path traversal',
    cwe: 22,
    why: 'A name with `../` in it, or an absolute one, leads out of the folder that was meant.',
    fix: 'Keep only the last part of the name, or resolve the path and check that it is still inside the folder.',
    examples: examplesOf({
      typescript: [
        "import fs from 'node:fs';\nimport path from 'node:path';",
        "res.send(fs.readFileSync(path.join('files', req.query.name)));",
        "res.send(fs.readFileSync(path.join('files', path.basename(req.query.name))));",
      ],
      python: [
        'import os',
        'return open(os.path.join("files", request.GET["name"])).read()',
        'return open(os.path.join("files", os.path.basename(request.GET["name"]))).read()',
      ],
      go: [
        'os path/filepath',
        'data, _ := os.ReadFile(filepath.Join("files", r.FormValue("name")))\nw.Write(data)',
        'data, _ := os.ReadFile(filepath.Join("files", filepath.Base(r.FormValue("name"))))\nw.Write(data)',
      ],
      java: [
        'java.nio.file.Files java.nio.file.Path',
        'Files.readString(Path.of("files", request.getParameter("name")));',
        'Files.readString(Path.of("files").resolve(Path.of(request.getParameter("name")).getFileName()));',
      ],
    }),
  },
  {
    id: 'template-injection',
    title: 'Template injection',
    cwe: 1336,
    why: 'A template is a program. Input in its source can read what the template can, and in most engines run code.',
    fix: 'Keep the template fixed, and pass the input as one of its variables.',
    examples: examplesOf({
      typescript: [
        "import ejs from 'ejs';",
        'res.send(ejs.render(`Hello ${req.query.name}`));',
        "res.send(ejs.render('Hello <%= name %>', { name: req.query.name }));",
      ],
      python: [
        'from jinja2 import Template',
        'return Template("Hello " + request.GET["name"]).render()',
        'return Template("Hello {{ name }}", autoescape=True).render(name=request.GET["name"])',
      ],
      go: [
        'html/template',
        'template.Must(template.New("").Parse("Hello "+r.FormValue("name"))).Execute(w, nil)',
        'template.Must(template.New("").Parse("Hello {{.}}")).Execute(w, r.FormValue("name"))',
      ],
      java: [
        'java.io.StringWriter org.apache.velocity.VelocityContext org.apache.velocity.app.Velocity',
        'Velocity.evaluate(new VelocityContext(), new StringWriter(), "", "Hello " + request.getParameter("name"));',
        'var context = new VelocityContext();\ncontext.put("name", request.getParameter("name"));\nVelocity.evaluate(context, new StringWriter(), "", "Hello $name");',
      ],
    }),
  },
  {
    id: 'unsafe-deserialization',
    title: 'Unsafe deserialisation',
    cwe: 502,
    why: "These formats let the data choose which objects are built, which can run code. Go's gob cannot, but is not hardened against hostile input.",
    fix: 'Read input in a format that holds only data, such as JSON.',
    examples: examplesOf({
      typescript: [
        "import serializer from 'node-serialize';",
        'res.json(serializer.unserialize(req.cookies.cart));',
        'res.json(JSON.parse(req.cookies.cart));',
      ],
      python: ['import json\nimport pickle', 'return pickle.loads(request.body)', 'return json.loads(request.body)'],
      go: [
        'encoding/gob encoding/json',
        'var cart []string\ngob.NewDecoder(r.Body).Decode(&cart)',
        'var cart []string\njson.NewDecoder(http.MaxBytesReader(w, r.Body, 1<<20)).Decode(&cart)',
      ],
      java: [
        'java.io.ObjectInputStream com.fasterxml.jackson.databind.ObjectMapper',
        'new ObjectInputStream(request.getInputStream()).readObject();',
        'new ObjectMapper().readValue(request.getInputStream(), Cart.class);',
      ],
    }),
  },
  {
    id: 'ssrf',
    title: 'Server-side request forgery',
    cwe: 918,
    why: 'Whoever chooses the host can make the server call services that only it can reach, and often read the reply.',
    fix: 'Fix the scheme and the host, or check the host against a list. Put input only in the path or the query, encoded.',
    examples: examplesOf({
      typescript: [
        '',
        'await fetch(req.query.url);',
        'await fetch(`https://api.example.com/items/${encodeURIComponent(req.query.id)}`);',
      ],
      python: [
        'import requests',
        'return requests.get(request.GET["url"])',
        'return requests.get("https://api.example.com/items", params={"id": request.GET["id"]})',
      ],
      go: [
        'net/url',
        'http.Get(r.FormValue("target"))',
        'http.Get("https://api.example.com/items/" + url.PathEscape(r.FormValue("id")))',
      ],
      java: [
        'java.net.URL',
        'new URL(request.getParameter("url")).openStream();',
        'new URL("https://api.example.com/items/" + Long.parseLong(request.getParameter("id"))).openStream();',
      ],
    }),
  },
];
