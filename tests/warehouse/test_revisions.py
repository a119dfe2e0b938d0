import sys

import pytest

from triptych.config import revisions

FILES = {
    "__init__.py": "",
    "reading.py": '''"""Reads."""
from sample.words import count


def read(text):
    from sample import limits

    return f"{count(text):>{limits.WIDTH}} words"
''',
    "words.py": """from pathlib import Path

RULES = Path(__file__).with_name("rules.toml")
SPACE = " "


def count(text: str) -> int:
    return len(text.split(SPACE)) if RULES else 0


def unused():
    return 1
""",
    "limits.py": "WIDTH = 4\n",
    "rules.toml": "least = 1\n",
}


@pytest.fixture
def package(tmp_path, monkeypatch):
    (tmp_path / "sample").mkdir()
    for name, text in FILES.items():
        (tmp_path / "sample" / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path / "sample"
    sys.modules.pop("sample")


def revision():
    return revisions.code_revision.__wrapped__("sample.reading")


@pytest.mark.parametrize(
    ("file", "old", "new", "is_another"),
    [
        ("reading.py", '} words"', '} word"', True),
        ("words.py", 'SPACE = " "', 'SPACE = "-"', True),
        ("words.py", "def unused():", "SPACE += '.'\ndef unused():", True),
        ("limits.py", "4", "5", True),
        ("rules.toml", "1", "2", True),
        ("reading.py", "Reads.", "Reads a text.", False),
        ("words.py", "    return len(", '    """Count."""\n    # Why.\n    return len(\n', False),
        ("words.py", '" "', "' '", False),
        ("words.py", "\n", "\r\n", False),
        ("words.py", "text: str) -> int", "text)", False),
        ("words.py", "return 1", "return 2", False),
        ("rules.toml", "least = 1", "# Why.\nleast=1", False),
    ],
)
def test_only_a_change_to_what_is_used_is_another_revision(package, file, old, new, is_another):
    before = revision()
    assert old in FILES[file]
    (package / file).write_bytes(FILES[file].replace(old, new).encode())
    assert (revision() != before) == is_another


def test_every_version_of_python_gives_one_revision(package):
    assert revision() == "57c9f2cbdec1dca0"


def test_unchanged_code_is_not_parsed_again(package, monkeypatch):
    before = revision()
    monkeypatch.setattr(revisions, "_UsedCode", None)
    assert revision() == before


def test_code_in_a_folder_that_cannot_be_written_has_its_revision(package):
    (package / "__pycache__").touch()
    assert revision() == "57c9f2cbdec1dca0"


@pytest.mark.parametrize(
    ("module", "files"),
    [
        ("ingestion.rows", {"extract.py", "standard.toml", "dates.py", "wire.py", "editorial.py", "political.py"}),
        ("alignment.month", {"weights.json", "lexicon.npz", "paper.py"}),
        ("comparison.batch", {"matching.json", "shared_reporting.py"}),
    ],
)
def test_each_stage_depends_on_its_code_and_weights(module, files):
    code = revisions._UsedCode("triptych")
    code.add_module(f"triptych.tasks.{module}")
    assert files <= {file.name for file in code.files}
