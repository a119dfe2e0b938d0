"""The command line is a thin layer over `Study`, whose methods return values."""

import ast
import gc
from collections import Counter
from pathlib import Path
from unittest.mock import create_autospec

import pytest

from support.news import triplet
from support.warehouse import land
from triptych import Study, TriptychError
from triptych.app.cli.main import triptych
from triptych.app.cli.reference import commands_page
from triptych.app.study import Account

ROOT = Path(__file__).parents[2]
ARGUMENTS = {
    "run": ["--warc", "any.warc"],
    "import": [__file__],
    "sql": ["select 1"],
    "sample": ["main", "--size", "1"],
    "decide": ["0", "approve", "--by", "Ada"],
    "rebuild": [__file__],
    "train-politics": [__file__, "--output", "any.npz"],
}
# `import` is a keyword, and the command line streams a query's rows.
METHODS = {"import": "import_articles", "sql": "sql_rows", "train-politics": "train_politics"}


class Called(Exception):
    pass


@pytest.fixture(autouse=True)
def collecting_garbage():
    """The quick commands switch it off."""
    yield
    gc.enable()


@pytest.mark.parametrize("command", triptych.list_commands(None))
def test_each_command_calls_the_method_of_its_name(command, tmp_path, monkeypatch):
    name = METHODS.get(command, command)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Study, name, create_autospec(getattr(Study, name), side_effect=Called))
    with pytest.raises(Called):
        triptych.main([command, *ARGUMENTS.get(command, [])], standalone_mode=False)
    assert f"{name}(" in (ROOT / "docs/guide/python.md").read_text(encoding="utf-8")


def test_no_command_reaches_the_warehouse_or_a_flow_but_through_study():
    for file in (ROOT / "app/cli").glob("*.py"):
        statements = [each for each in ast.parse(file.read_bytes()).body if "if TYPE_CHECKING" not in ast.unparse(each)]
        imported = [node.module for each in statements for node in ast.walk(each) if isinstance(node, ast.ImportFrom)]
        assert not [name for name in imported if name.startswith(("triptych.warehouse", "triptych.flows"))], file


def test_the_page_of_commands_is_current():
    page = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    assert page == commands_page() + "\n", "Run: python -m triptych.app.cli.reference > docs/commands.md"


def test_no_class_name_is_defined_twice():
    files = (
        file for folder in ("app", "flows", "tasks", "warehouse", "config") for file in (ROOT / folder).rglob("*.py")
    )
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_status_outlets_and_schema_are_values(store, tmp_path):
    land(store, triplet(0))
    study = Study(store.data_dir)
    assert Study(tmp_path / "absent").status() is None
    assert study.status().settings["panels"] == "fox,nyt,hpo"
    assert study.database.is_file()
    assert {outlet.key: outlet.name for outlet in study.outlets()}["fox"] == "Fox News"
    views = {view.name: view for view in Study(panels="fox,npr,hpo").schema()}
    assert "npr_title" in [column.name for column in views["candidates"].columns]


def test_accounts_are_made_changed_and_removed(store):
    study = Study(store.data_dir)
    assert study.set_password("Ada", "an invented password") == Account("Ada", "lead")
    assert study.set_role("ada", "curator") == Account("Ada", "curator")
    with pytest.raises(TriptychError, match="annotator, curator, lead"):
        study.set_role("Ada", "owner")
    assert study.accounts() == [study.remove_password("ADA")] == [Account("Ada", "curator")]
    assert study.accounts() == []


@pytest.mark.parametrize("options", [{"folds": 0}, {"folds": 11}, {"split": "article"}, {"seed": "1"}], ids=str)
def test_an_evaluation_that_cannot_be_run_is_refused(store, options):
    with pytest.raises(TriptychError, match=f"{next(iter(options))} cannot be"):
        Study(store.data_dir).evaluate("tfidf", **options)
