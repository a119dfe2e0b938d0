import re
from collections import Counter

import pytest

from support.invented_pages import OUTLETS
from triptych.config.outlets import bundled_keys

KEYS = """fox nyt hpo abc ap breitbart cbs cnn dailycaller guardian latimes nbc npr nypost politico reuters thehill
usatoday vox wapo washtimes"""


def test_the_bundled_keys():
    assert set(bundled_keys()) == set(KEYS.split())


def test_no_two_outlets_share_a_name_or_a_domain():
    def spellings(outlet):
        return {re.sub(r"^the |\W", "", name.lower()) for name in (outlet.name, *outlet.other_names, *outlet.domains)}

    assert max(Counter(name for outlet in OUTLETS.values() for name in spellings(outlet)).values()) == 1


def test_names_do_not_change_how_pages_are_read():
    wapo = OUTLETS["wapo"]
    assert wapo.model_copy(update={"other_names": (), "self_references": ()}).revision == wapo.revision


@pytest.mark.parametrize(
    ("key", "text", "found"),
    [
        ("wapo", "He told The Washington Post, and the Post checked.", ["Washington Post", "the Post"]),
        ("wapo", "She left the post at the Post Office, the Post-Gazette said.", []),
        ("nypost", "Sources told The Post. With Post wires", ["The Post", "Post"]),
        ("latimes", "She told The Times, a Times staff writer said.", ["The Times", "Times"]),
        ("latimes", "A New York Times reporter went to the Times Square rally, as the times demand.", []),
        ("thehill", "She told the Hill what The Hill had missed.", ["the Hill", "The Hill"]),
        ("thehill", "Aides on the Hill and Capitol Hill police agreed.", []),
        ("ap", "BOSTON (AP) — She told The Associated Press.", ["AP", "Associated Press"]),
        ("ap", "AP classes and the APEC summit were cut.", []),
        ("guardian", "Her guardian told the Guardian about the Guardian Council.", ["the Guardian"]),
        ("vox", "She told Vox about the far-right Vox and the Vox party.", ["Vox"]),
    ],
)
def test_self_references(key, text, found):
    assert re.findall(rf"(?<!\w)(?:{'|'.join(OUTLETS[key].self_references)})(?!\w)", text) == found
