"""clang_calls.py SOURCES FLAG...: the call truth of the working folder, whose paths that match SOURCES are compiled.

A site is where a callee's name is spelled, also in a macro's body. A use of a macro with arguments is a call of that
macro. The target of a function is its definition, in whichever unit that is.
"""

import json
import os
import re
import sys
from ctypes import byref, c_uint
from functools import cache
from pathlib import Path

from clang.cindex import CursorKind as Kind
from clang.cindex import Diagnostic, File, Index, TranslationUnit, c_object_p, conf

FUNCTIONS = {
    Kind.FUNCTION_DECL: "function",
    Kind.FUNCTION_TEMPLATE: "function",
    Kind.CXX_METHOD: "method",
    Kind.CONSTRUCTOR: "constructor",
}
CLASSES = (Kind.CLASS_DECL, Kind.STRUCT_DECL, Kind.UNION_DECL, Kind.CLASS_TEMPLATE)
KINDS = {
    **FUNCTIONS,
    **dict.fromkeys(CLASSES, "class"),
    Kind.FIELD_DECL: "field",
    Kind.VAR_DECL: "variable",
    Kind.MACRO_DEFINITION: "macro",
}
WRAPPERS = (Kind.UNEXPOSED_EXPR, Kind.PAREN_EXPR, Kind.UNARY_OPERATOR)
CALLED = re.compile(r"(\w+)(?:<[^;()]*>)?\)?[\s\\]*\(")
CONSTRUCTED = re.compile(r"(?:\w*::)*(\w+)(?:<[^;()]*>)?\s*[({;]")

definitions = {}
sites = {}
analysed = set()


@cache
def own_path(name):
    path = os.path.relpath(name)
    return None if path.startswith("..") or not os.path.isfile(path) else path


@cache
def text_of(path):
    return Path(path).read_bytes().decode("latin-1")


def spelled_at(cursor):
    """The path, line and offset, or None outside the corpus."""
    file, line, column, offset = c_object_p(), c_uint(), c_uint(), c_uint()
    conf.lib.clang_getSpellingLocation(cursor.location, byref(file), byref(line), byref(column), byref(offset))
    path = own_path(File(file).name) if file else None
    return path and (path, line.value, offset.value)


def describe(target):
    """A verdict, or else what identifies the declaration."""
    if target is None or (target.kind not in KINDS and target.kind != Kind.PARM_DECL):
        return "unknown"
    if target.kind == Kind.PARM_DECL or (target.kind == Kind.VAR_DECL and target.semantic_parent.kind in FUNCTIONS):
        return "local"
    while target.kind != Kind.MACRO_DEFINITION and (pattern := conf.lib.clang_getSpecializedCursorTemplate(target)):
        if pattern == target:
            break
        target = pattern
    target = target.get_definition() or target
    place = spelled_at(target)
    if not place:
        # A name that `##` makes is spelled nowhere.
        return "unknown" if target.location.file and own_path(target.location.file.name) else "external"
    usr = target.get_usr() if target.kind in (*FUNCTIONS, Kind.VAR_DECL) and not target.is_definition() else ""
    return (usr, place[0], target.spelling.split("<")[0], KINDS.get(target.kind, "class"), place[1])


def add_site(place, name, target, also=None):
    path, line, offset = place
    before = text_of(path)[max(offset - 2, 0) : offset]
    form = "value" if before.endswith((".", "->")) else "module" if before == "::" else "plain"
    site = sites.setdefault((path, offset), {"line": line, "name": name, "form": form, "targets": set(), "also": set()})
    site["targets"].add(describe(target))
    if also is not None:
        site["also"].add(describe(also))


def add_named(cursor, target):
    place = spelled_at(cursor)
    written = place and CALLED.match(text_of(place[0]), place[2])
    if written and written[1] == (cursor.spelling or written[1]):
        add_site(place, written[1], target)


def add_construction(call, parent):
    """Only one that names its class is a site; a conversion is none."""
    place, made = spelled_at(call), call.referenced.semantic_parent
    written = place and CONSTRUCTED.match(text_of(place[0]), place[2])
    if not written:
        return
    path, line, offset = place
    if written[1] == made.spelling:
        add_site((path, line, written.start(1)), made.spelling, made, call.referenced)
    elif parent.kind == Kind.VAR_DECL and parent.spelling == written[1]:
        text = text_of(path)
        if re.search(rf"\b{re.escape(made.spelling)}(?:<.*>)? +$", text[text.rfind("\n", 0, offset) + 1 : offset]):
            add_site(place, made.spelling, made, call.referenced)


def add_call(call, parent):
    if call.referenced is not None and call.referenced.kind == Kind.CONSTRUCTOR:
        return add_construction(call, parent)
    callee = next(call.get_children(), None)
    while callee is not None and callee.kind in WRAPPERS:
        callee = next(callee.get_children(), None)
    if callee is not None and callee.kind in (Kind.DECL_REF_EXPR, Kind.MEMBER_REF_EXPR):
        add_named(callee, callee.referenced)


def read_unit(unit):
    pending = [
        (cursor, unit.cursor)
        for cursor in unit.cursor.get_children()
        if cursor.location.file and own_path(cursor.location.file.name)
    ]
    while pending:
        cursor, parent = pending.pop()
        if cursor.kind == Kind.CALL_EXPR:
            add_call(cursor, parent)
        elif cursor.kind == Kind.MACRO_INSTANTIATION:
            add_named(cursor, cursor.referenced)
        elif cursor.kind in (*FUNCTIONS, Kind.VAR_DECL) and cursor.is_definition():
            described = describe(cursor)
            if not isinstance(described, str):
                definitions.setdefault(cursor.get_usr(), set()).add(described)
        pending.extend((child, cursor) for child in cursor.get_children())
    names = [unit.spelling, *(each.include.name for each in unit.get_includes())]
    analysed.update(filter(None, map(own_path, names)))


def rows_of_truth():
    ids, rows = {}, []

    def ids_of(targets):
        own = [target for target in targets if not isinstance(target, str)]
        defined = sorted({each[1:] for target in own for each in definitions.get(target[0], [target])})
        return [ids.setdefault(each, len(ids)) for each in defined]

    for (path, _), site in sorted(sites.items()):
        row = {"file": path, "line": site["line"], "name": site["name"], "form": site["form"]}
        targets = ids_of(site["targets"])
        found = {"verdict": "resolved", "targets": targets, "also": ids_of(site["also"])}
        rows.append(row | (found if targets else {"verdict": max(site["targets"])}))
    files = [{"file": path, "mentions": sorted(set(re.findall(r"[A-Za-z_]\w*", text_of(path))))} for path in sorted(analysed)]
    declarations = [
        {"decl": id, "file": path, "name": name, "kind": kind, "from": line, "to": line}
        for (path, name, kind, line), id in ids.items()
    ]
    return files + declarations + rows


def main(sources, *flags):
    index = Index.create()
    for path in sorted(str(each) for each in Path().rglob("*") if re.fullmatch(sources, str(each))):
        standard = "-std=gnu11" if path.endswith(".c") else "-std=gnu++17"
        unit = index.parse(path, [standard, *flags], options=TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD)
        errors = [each for each in unit.diagnostics if each.severity >= Diagnostic.Error]
        if errors:
            sys.exit(f"{path} does not compile: {errors[0]}")
        read_unit(unit)
    json.dump(rows_of_truth(), sys.stdout)


main(*sys.argv[1:])
