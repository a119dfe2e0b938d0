"""Fingerprints source code, so that results are redone when it changes and nobody has to raise a version number."""

import ast
import json
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.util import cache_from_source, find_spec
from pathlib import Path

from triptych.config.fingerprint import fingerprint

_DATA_SUFFIXES = (".toml", ".json", ".npz", ".txt", ".gz")
_WITHOUT_EFFECT = frozenset({"ctx", "kind", "type_comment", "returns"})


@cache
def code_revision(*modules: str) -> str:
    """Return a fingerprint of these modules, and of all the code of their package that they use.

    A data file counts too where the code names it and it lies beside that code. Comments, docstrings, formatting,
    the place of a definition, other packages and the version of Python do not count. Nothing is imported.
    """
    # Parsing takes a tenth of a second, so the result is kept beside the bytecode for as long as no file changes.
    source = _source_file(modules[0])
    kept = Path(cache_from_source(str(source))).with_name(f"{source.stem}.{fingerprint(source, *modules)}.revision")
    with suppress(OSError, ValueError):
        revision, files, contents = json.loads(kept.read_bytes())
        if _contents(files) == contents:
            return str(revision)
    code = _UsedCode(modules[0].partition(".")[0])
    for module in modules:
        code.add_module(module)
    revision, files = fingerprint(*sorted(code.parts)), sorted(map(str, code.files))
    with suppress(OSError):
        kept.parent.mkdir(exist_ok=True)
        kept.write_text(json.dumps([revision, files, _contents(files)]))
    return revision


class _Module:
    """A source file's top-level statements, by the name that they define, and its imports."""

    def __init__(self, name: str) -> None:
        self.name, self.file = name, _source_file(name)
        tree = ast.parse(self.file.read_bytes())
        self.imports = {
            alias.asname or alias.name: (node.module or "", alias.name)
            for node in ast.walk(tree)
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
        }
        self.statements: defaultdict[str | None, list[ast.stmt]] = defaultdict(list)
        for statement in filter(_has_effect, tree.body):
            for defined in _names_defined(statement):
                self.statements[defined].append(statement)


class _UsedCode:
    """Collects the definitions that some modules use, directly or through others."""

    def __init__(self, package: str) -> None:
        self._package, self._module = package, cache(_Module)
        self._added: set[tuple[str, str | None]] = set()
        self.parts: set[str] = set()
        self.files = {Path(__file__)}

    def add_module(self, name: str) -> None:
        module = self._module(name)
        for defined in [None, *module.statements]:
            self._add(module, defined)

    def _add(self, module: _Module, name: str | None) -> None:
        if (module.name, name) in self._added:
            return
        self._added.add((module.name, name))
        self.files.add(module.file)
        self._add(module, None)
        if name in module.imports:
            self._add_imported(*module.imports[name])
        for statement in module.statements.get(name, ()):
            self.parts.add(" ".join(_tokens(statement)))
            for node in ast.walk(statement):
                if isinstance(node, ast.Name):
                    self._add(module, node.id)
                elif isinstance(node, ast.Constant) and str(node.value).endswith(_DATA_SUFFIXES):
                    self._add_data(module.file.parent / str(node.value))

    def _add_imported(self, origin: str, name: str) -> None:
        if origin.partition(".")[0] != self._package:
            self.parts.add(f"{origin}.{name}")
            return
        module = self._module(origin)
        if module.file.stem == "__init__" and name not in module.statements and name not in module.imports:
            self.add_module(f"{origin}.{name}")
        else:
            self._add(module, name)

    def _add_data(self, file: Path) -> None:
        with suppress(OSError):
            content = file.read_bytes().replace(b"\r\n", b"\n")
            if read := {".toml": tomllib.loads, ".json": json.loads}.get(file.suffix):
                content = ascii(read(content.decode())).encode()
            self.parts.add(sha256(content).hexdigest())
            self.files.add(file)


def _source_file(module: str) -> Path:
    spec = find_spec(module)
    if not (spec and spec.origin):
        raise ModuleNotFoundError(f"There is no module {module}.")
    return Path(spec.origin)


def _contents(files: list[str]) -> str:
    return sha256(b"".join(Path(file).read_bytes() for file in files)).hexdigest()


def _has_effect(node: object) -> bool:
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return not is_docstring and not isinstance(node, ast.Import | ast.ImportFrom | ast.Pass)


def _names_defined(statement: ast.stmt) -> list[str | None]:
    """None stands for a statement that is no plain definition, and so counts wherever its module is used."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        return [node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)]
    return [None]


def _tokens(node: object) -> Iterator[str]:
    """Spell out a syntax tree. `ast.dump` would not do, since its result differs between versions of Python."""
    if isinstance(node, ast.Constant):
        yield ascii(node.value)
    elif isinstance(node, ast.arg):
        yield node.arg
    elif isinstance(node, ast.AST):
        yield f"{type(node).__name__}("
        for field, value in ast.iter_fields(node):
            items = list(filter(_has_effect, value if isinstance(value, list) else [value]))
            if isinstance(node, ast.JoinedStr):  # Some versions add empty pieces.
                items = [item for item in items if not isinstance(item, ast.Constant) or item.value]
            if value is not None and items and field not in _WITHOUT_EFFECT:
                yield field
                yield from (token for item in items for token in _tokens(item))
        yield ")"
    else:
        yield str(node)
