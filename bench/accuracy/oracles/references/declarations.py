"""declarations.py CORPUS: the files, what their modules and classes declare, each class's bases and each `import as`, as JSON."""

import ast
import json
import re
import sys
from pathlib import Path

ROOT = Path(sys.argv[1])
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
declarations, classes, aliases = [], [], []


class Module:
    def __init__(self, path):
        text = path.read_text(encoding="utf-8")
        self.file, self.lines = path.relative_to(ROOT).as_posix(), text.split("\n")
        self.bound = set()
        tree = ast.parse(text)
        self.visit(tree, None, False)
        for node in ast.walk(tree):
            if isinstance(node, ast.alias) and node.asname:
                original = {"file": self.file, "line": node.lineno, "column": node.col_offset}
                aliases.append([original, {**original, "column": node.end_col_offset - len(node.asname)}])

    def place(self, node):
        """Where the node's own name starts, in UTF-16 units."""
        if isinstance(node, (ast.Name, ast.Attribute)):
            line, name = node.end_lineno, node.id if isinstance(node, ast.Name) else node.attr
            before = self.lines[line - 1].encode()[: node.end_col_offset].decode()[: -len(name)]
        else:
            line, name = node.lineno, node.name
            before = re.match(r".*?\b(?:def|class)\s+", self.lines[line - 1])[0]
        return {"file": self.file, "line": line, "column": len(before.encode("utf-16-le")) // 2, "name": name}

    def declare(self, node, category, owner, local):
        row = {**self.place(node), "category": category}
        key = (owner and owner["line"], row["name"])
        # A second assignment is a write, but a second `def` (an overload, a setter) is a declaration.
        if key in self.bound and not isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            return
        self.bound.add(key)
        # The language uses a special name without spelling it.
        row["sampled"] = not local and not re.fullmatch(r"__\w+__", row["name"])
        if owner:
            row.update(container=owner["name"], owner=owner["line"])
        if isinstance(node, ast.Attribute):
            row["assigns"] = True
        declarations.append(row)

    def visit(self, node, owner, local):
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.ClassDef):
                self.declare(child, "type", owner, local)
                self.visit_class(child, local)
            elif isinstance(child, FUNCTIONS):
                is_property = any(ast.unparse(d).endswith(("property", ".setter", ".deleter")) for d in child.decorator_list)
                self.declare(child, "field" if is_property else "method" if owner else "function", owner, local)
                self.visit_local_classes(child)
            elif isinstance(child, ast.Name) and isinstance(child.ctx, ast.Store):
                self.declare(child, "field" if owner else "constant", owner, local)
            elif not isinstance(child, (ast.comprehension, ast.Lambda)):
                self.visit(child, owner, local)

    def visit_local_classes(self, node):
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.ClassDef):
                self.visit_class(child, True)
            else:
                self.visit_local_classes(child)

    def visit_class(self, node, local):
        bases = [base.value if isinstance(base, ast.Subscript) else base for base in node.bases]
        owner = {**self.place(node), "bases": [self.place(b) for b in bases if isinstance(b, (ast.Name, ast.Attribute))]}
        classes.append(owner)
        self.visit(node, owner, local)
        stores = [
            part
            for method in node.body
            if isinstance(method, FUNCTIONS)
            for part in ast.walk(method)
            if isinstance(part, ast.Attribute) and isinstance(part.ctx, ast.Store) and ast.unparse(part.value) == "self"
        ]
        for store in sorted(stores, key=lambda part: part.lineno):
            self.declare(store, "field", owner, local)


files = []
for path in sorted(ROOT.rglob("*.py")):
    try:
        files.append(Module(path).file)
    except SyntaxError as error:
        print(f"not analysed: {path.relative_to(ROOT)}: {error}", file=sys.stderr)
json.dump({"files": files, "declarations": declarations, "classes": classes, "aliases": aliases}, sys.stdout)
