"""Recognises, by the words in an element's class and id, the parts of a page that are not its article."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise

# Never the article, nor around it.
_OTHER_CONTENT = """
    comment comments commentlist disqus footer sidebar related recommended recommendations recirculation recirc trending
    popular outbrain taboola newsletter newsletters signup optin promo promos teasers cookie cookies consent
    modal popup caption captions transcript bio highlights
"""
# Not the article when found inside it. Pages also give these names to the wrappers of their whole content.
_INSERTS = """
    ad ads advert advertisement advertising dfp sponsor sponsored nativo share shares sharing sharedaddy sharebar social
    toolbar tools tags breadcrumb breadcrumbs pagination pager byline author authors credit credits attribution
    timestamp meta metadata dek deck standfirst subtitle subheadline summary excerpt kicker video player gallery
    slideshow carousel photo image thumbnail pullquote callout cta subscribe subscription donate donation widget
    oembed tooltip rollover copyright disclaimer permission feedback nav navigation menu rail interstitial factbox
"""
_OTHER_NAMES = frozenset(_OTHER_CONTENT.split())
_ALL_NAMES = _OTHER_NAMES | frozenset(_INSERTS.split())
_HIDDEN = frozenset({"sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "robots-nocontent"})
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# A class such as "has-sidebar" or "tag-video" says what an element has or is about, not what it is.
_DESCRIBES = re.compile(r"(?:^|[-_])(?:has|with|no|is|not)[-_A-Z]|^(?:tag|category|format|type|section|l|layout)-")
# Inside a sentence, a link of the class "related" is still part of the sentence.
_RUNNING_TEXT = frozenset({"a", "span", "em", "i", "b", "strong"})
_ASIDE_IN_A_SENTENCE = re.compile(r"caption|credit|byline|timestamp|sr-only|visually-?hidden|screen-reader", re.I)
_UNSEEN = re.compile(r"display:\s*none|clip:\s*rect\(0")


def is_clutter(tag: str | None, attributes: Mapping[str, str | None]) -> bool:
    """Return whether an element inside an article's body is named as something else, or is hidden."""
    if (style := attributes.get("style")) and _UNSEEN.search(style):
        return True
    classes = attributes.get("class") or ""
    if tag in _RUNNING_TEXT:
        return bool(classes and _ASIDE_IN_A_SENTENCE.search(classes))
    # A paragraph's id is an anchor, often a random one.
    return _has_name(classes, _ALL_NAMES) or (tag != "p" and _has_name(attributes.get("id") or "", _ALL_NAMES))


def is_other_content(attributes: Mapping[str, str | None]) -> bool:
    """Return whether an element is named as comments, a sidebar or the like."""
    return _has_name(attributes.get("class") or "", _OTHER_NAMES) or _has_name(attributes.get("id") or "", _OTHER_NAMES)


@lru_cache(maxsize=16384)
def _has_name(written: str, names: frozenset[str]) -> bool:
    for name in written.split():
        words = [word.lower() for word in _NAME_WORD.findall(name)]
        joined = [first + second for first, second in pairwise(words) if len(first) > 2]
        if name in _HIDDEN or (not names.isdisjoint([*words, *joined]) and not _DESCRIBES.search(name)):
            return True
    return False
