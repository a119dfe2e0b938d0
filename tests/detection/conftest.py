import shutil

import pytest

from support.detection import LOADED_WORD, fill_with_gold, save_tiny_encoder
from support.warehouse import new_store
from triptych.warehouse.store import Store


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The folder of an encoder that needs no download. Skips the test without the extra `detect`."""
    pytest.importorskip("torch")
    pytest.importorskip("transformers")
    folder = tmp_path_factory.mktemp("encoder")
    save_tiny_encoder(folder)
    return str(folder)


@pytest.fixture(scope="session")
def gold_folder(tmp_path_factory):
    store = new_store(tmp_path_factory.mktemp("gold"))
    fill_with_gold(store, range(10))
    return store.data_dir


@pytest.fixture
def gold_store(gold_folder, served):
    """Ten triplets with a gold standard, in the warehouse that the `served` fixture uses too."""
    return Store.open(shutil.copytree(gold_folder, served.data_dir))


@pytest.fixture
def lexicon(tmp_path):
    """It lists the one word that is lexical bias in the invented triplets."""
    path = tmp_path / "clues.tff"
    path.write_text(f"type=strongsubj len=1 word1={LOADED_WORD} pos1=verb stemmed1=n priorpolarity=negative\n")
    return path
