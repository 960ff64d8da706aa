"""functions.py FOLDER: each function and method, with the edit that makes it raise on entry, as JSON."""

import ast
import json
import sys
from pathlib import Path

BREAK = 'raise RuntimeError("broken " + "on entry")'
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def edit_of(function, lines):
    """Offsets count UTF-16 units. A docstring stays first, unless it is the whole body."""
    has_docstring = ast.get_docstring(function) is not None
    first = function.body[1 if has_docstring and len(function.body) > 1 else 0]
    line = min([first.lineno] + [decorator.lineno for decorator in getattr(first, "decorator_list", [])])
    before = lines[line - 1].encode()[: first.col_offset].decode()
    offset = len(("".join(lines[: line - 1]) + before).encode("utf-16-le")) // 2
    return {"start": offset, "end": offset, "text": f"{BREAK}\n{before}" if before.isspace() else f"{BREAK}; "}


def functions_in(node, owners, file, lines):
    for child in ast.iter_child_nodes(node):
        path = [*owners, child.name] if isinstance(child, (*FUNCTIONS, ast.ClassDef)) else owners
        if isinstance(child, FUNCTIONS) and not any(ast.unparse(d).endswith("overload") for d in child.decorator_list):
            yield {"file": file, "line": child.lineno, "name": ".".join(path), **edit_of(child, lines)}
        yield from functions_in(child, path, file, lines)


found = []
for source in sorted(Path(sys.argv[1]).rglob("*.py")):
    text = source.read_bytes().decode()
    found += functions_in(ast.parse(text), [], source.as_posix(), [f"{line}\n" for line in text.split("\n")])
json.dump(found, sys.stdout)
