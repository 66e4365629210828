"""The many ways in which tools and people write one tag.

A tag is compared by its words, so case and punctuation do not matter. A mistake either way hides
a gap: a source that is missed, or a target that passes for tagged.
"""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from dyetrace.model.names import fold

Words = tuple[str, ...]


def _any_of(text: str) -> frozenset[str]:
    return frozenset(text.split())


_FALSE = _any_of("false f no n 0 00 off none null nil na not non never notapplicable absent")
_DENIES_NEXT = _any_of("no non not un never without exclude excludes excluding")
_DENIES_PREVIOUS = _any_of(
    "free removed stripped exempt safe scrubbed excluded anonymised anonymized deidentified"
)
# `does_not_contain_pii` and `no_pii_or_phi`: a denial reaches across these.
_FILLERS = _any_of(
    "a any as classified considered contain contains containing deemed has have is known longer "
    "subject to yet"
)
_CONJUNCTIONS = _any_of("or nor")
# `pii_reviewed` and `owner=pii` speak of the work around a tag, not of the data.
_PAPERWORK = _any_of(
    "approved at audited by channel check checked compliant maintainer owner review reviewed "
    "reviewer scan scanned squad steward team"
)
# The value of a name with one of these words is itself a tag: `classification=pii.email`.
_CLASSIFIERS = _any_of(
    "category class classification classifications compliance confidentiality label labels level "
    "privacy regulation regulations security sensitivity tag tags"
)
_QUALIFIERS = _any_of("highly strictly very data")
# They say what sort of data it is, or how sensitive: `pii_type`, `pii_email`, `pii_high`.
_DESCRIPTIVE = _any_of(
    "account address art article bank biometric birth card categories col column contact "
    "critical customer date direct dob dss e email employee field financial first flag free full "
    "gender geo health high id identifier identifiers indirect info information ip kind last "
    "location low mail medical medium name national non number passport patient person personal "
    "phone protection quasi salary scope special ssn tax text tier type types user"
)
_PLAIN = _DESCRIPTIVE | _CLASSIFIERS | _QUALIFIERS | _FILLERS | _CONJUNCTIONS | {"and", "of"}
_IDIOMS = {"sensitive": _any_of("accent case context cost latency locale order price time")}
_NARROWER = {"phi": "ephi", "pii": "spii"}
"""Electronic PHI and sensitive PII, which capitals make one word."""
_LOOKALIKES = str.maketrans("l1", "ii")

_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_PATH_STEP = re.compile(r"[./:>]")
_WAREHOUSE_PREFIX = re.compile(r'^[^.]+\."?tags"?\.(?=.)', re.IGNORECASE)


class _Tag(NamedTuple):
    name: Words
    values: tuple[Words, ...]


def identity(name: str) -> str:
    """What two names of one tag have in common: `BirthDate`, `birth_date`."""
    return "".join(_words(name))


def is_classifier(name: str) -> bool:
    """Whether the name, like `sensitivity`, says nothing without its value."""
    return not _CLASSIFIERS.isdisjoint(_parse(name).name)


def stands_for(spelling: str, name: str) -> bool:
    """Whether the stored tag `spelling` says that the data is `name`."""
    if identity(spelling) == identity(name):
        return True
    stored, wanted = _parse(spelling), _parse(name)
    target = "".join(wanted.name)
    if wanted.values:
        values = {"".join(value) for value in stored.values}
        return any(_spans(stored.name, target)) and all(
            "".join(value) in values for value in wanted.values
        )
    if (claim := _claim(stored.name, target)) is not None:
        # Two denials make a yes: `pii_free=false`.
        if stored.values and all(_denies(value, target) for value in stored.values):
            return not claim
        return claim
    return any(_value_names(stored.name, value, target) for value in stored.values)


def odd_words(spelling: str, known: Iterable[str]) -> frozenset[str]:
    """The words beside the known tags that may change what a spelling says: `pii_waiver`.

    The path to a tag is no part of it, nor is the value of a tag that its name gives.
    """
    tags = [_parse(name) for name in known]
    targets = {"".join(words) for tag in tags for words in (tag.name, *tag.values)}

    def covered(words: Words) -> set[int]:
        return {at for target in targets for span in _spans(words, target) for at in range(*span)}

    name, _, value = spelling.partition("=") if "=" in spelling else spelling.rpartition(":")
    name, value = (name, value) if name else (value, "")
    steps = [_words(step) for step in _PATH_STEP.split(name)]
    first = next((at for at, step in enumerate(steps) if covered(step)), None)
    if first is None:
        parts = [steps[-1], *filter(covered, map(_words, re.split(r"[./:>,;|]", value)))]
    else:
        parts = steps[first:]
    rest = (word for words in parts for at, word in enumerate(words) if at not in covered(words))
    return frozenset(word for word in rest if word not in _PLAIN and not word.isdigit())


def resemblance(spelling: str, name: str) -> float:
    """0, or how surely `spelling` is a typo of `name`, up to 1."""
    stored, target = _parse(spelling), identity(name)
    pieces = {"".join(words) for words in (stored.name, *stored.values)} | set(stored.name)
    if target in pieces or any(_spans(stored.name, target)):
        return 0
    return max((_typo(piece, target) for piece in pieces - _CLASSIFIERS), default=0)


@lru_cache(maxsize=4096)
def _words(text: str) -> Words:
    # A tag of signs alone is its own word.
    return tuple(_WORD.findall(fold(_HUMP.sub(" ", text))) or text.split())


@lru_cache(maxsize=4096)
def _parse(spelling: str) -> _Tag:
    name, _, value = spelling.partition("=")
    if not value and ":" in name:
        name, _, value = name.rpartition(":")
    values = (_words(item) for item in re.split(r"[,;|]", value))
    return _Tag(_words(_WAREHOUSE_PREFIX.sub("", name)), tuple(filter(None, values)))


def _spans(words: Words, target: str) -> Iterator[tuple[int, int]]:
    """The runs of whole words that spell `target`."""
    forms = {target, f"is{target}", f"has{target}", f"contains{target}", _NARROWER.get(target)}
    for start in range(len(words)):
        end, text = start, ""
        while end < len(words) and text != target and target.startswith(text):
            text += words[end]
            end += 1
        if text in forms:
            yield start, end


def _claim(words: Words, target: str) -> bool | None:
    """True if the words affirm `target`, False if they deny it, None if they say neither."""
    claims = []
    for start, end in _spans(words, target):
        before, after = words[:start], words[end:]
        idiom = before and before[-1] in _IDIOMS.get(target, ())
        if not idiom and not (after and _PAPERWORK.issuperset(after)):
            claims.append(not _denied(before, after))
    return any(claims) if claims else None


def _denied(before: Words, after: Words) -> bool:
    lead = [word for word in before if word not in _FILLERS]
    while len(lead) > 2 and lead[-1] in _CONJUNCTIONS:
        del lead[-2:]
    if lead and lead[-1] in _DENIES_NEXT:
        return True
    # Only the last words can deny: `pii_free_text` is PII.
    trail = "".join(word for word in after if word not in _QUALIFIERS)
    return trail in _FALSE or trail in _DENIES_PREVIOUS


def _denies(value: Words, target: str) -> bool:
    return "".join(value) in _FALSE or _claim(value, target) is False


def _value_names(name: Words, value: Words, target: str) -> bool:
    if not _PAPERWORK.isdisjoint(name):
        return False
    if not _CLASSIFIERS.isdisjoint(name):
        return bool(_claim(value, target))
    return target in {"".join(value), "".join(word for word in value if word not in _QUALIFIERS)}


def _typo(text: str, target: str) -> float:
    if text[:1] != target[:1]:
        return 0
    ratio = SequenceMatcher(None, text, target).ratio()
    if len(target) > 4:
        return ratio if ratio >= 0.8 else 0
    # Most short words are one letter from an acronym (pin, php), so ask for the same letters.
    same_letters = set(text.translate(_LOOKALIKES)) == set(target.translate(_LOOKALIKES))
    return ratio if same_letters and abs(len(text) - len(target)) <= 1 else 0
