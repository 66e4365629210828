import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dyetrace.model.errors import InputError
from dyetrace.policy import Policy
from support.shared import CASES

SPELLINGS = json.loads((CASES / "policy" / "spellings.json").read_text(encoding="utf-8"))
LADDER = """
tags:
  Internal: {satisfied_by: [confidential]}
  Confidential: {satisfied_by: [Restricted, Secret]}
  Restricted: {aliases: [tier=red]}
"""


@pytest.mark.parametrize(
    ("spelling", "tags"), [(each, tags) for tags, group in SPELLINGS.items() for each in group]
)
def test_what_a_spelling_means(spelling, tags):
    assert Policy().means(spelling) == set(tags.split())


@pytest.mark.parametrize(
    ("spelling", "tag"),
    [
        *[("PPI", "PII"), ("piii", "PII"), ("Pll", "PII"), ("contains_ppi", "PII")],
        *[("HIPPA", "HIPAA"), ("gpdr", "GDPR"), ("sensitivity=confidental", "Confidential")],
        *[(word, None) for word in ("pii", "pii=false", "non_pii", "pin", "php", "kpi", "")],
        *[(word, None) for word in ("unrestricted", "sensitivity=low", "confidence", "finance")],
    ],
)
def test_near_misses(spelling, tag):
    assert Policy().near_miss(spelling) == tag


@pytest.mark.parametrize(
    ("spelling", "words"),
    [
        *[(one, "") for one in ("PII", "pii=anything", "pii:anything", "isPii", "pii_type=email")],
        *[(one, "") for one in ("GOVERNANCE.CORE.PII", "urn:li:tag:PII", "PII.Sensitive", "EPHI")],
        *[(one, "") for one in ("class=pii.anything", "class=core,pii", "gdpr_article_9")],
        *[(one, "waiver") for one in ("pii_waiver=yes", "GOV.TAGS.PII_WAIVER", "PII.Waiver")],
        *[(one, "waiver") for one in ("waiver=pii", "class=pii_waiver", "waiver:pii")],
        ("keep_pii", "keep"),
        ("pii_scan_status=done", "scan status"),
    ],
)
def test_the_words_that_may_change_what_a_tag_says(spelling, words):
    assert Policy().odd_words(spelling) == set(words.split())


def test_an_alias_has_no_odd_words(policy_of):
    policy = policy_of("tags: {PII: {aliases: [pii_marketing, shade=red]}}")
    assert not policy.odd_words("PII_MARKETING") | policy.odd_words("shade=red")


@given(st.text(min_size=1).filter(str.strip))
def test_any_name_can_be_governed(name):
    policy = Policy().only([name])
    assert policy.means(name) == set(policy.tags)
    assert Policy().near_miss(name) in {None, *Policy().tags}


def test_aliases_take_every_spelling(policy_of):
    policy = policy_of("tags: {pii: {aliases: [personal_data, tier=red]}}")
    for spelling in ("Personal Data", "personalData.email", "tier=RED", "GOV.TAGS.TIER=red"):
        assert policy.means(spelling) == {"PII"}
    for spelling in ("personal_data=false", "tier=green", "tier", "red"):
        assert not policy.means(spelling)


def test_a_default_tag_made_an_alias_is_no_second_tag(policy_of):
    assert policy_of("tags: {PHI: {aliases: [hipaa]}}").means("HIPAA") == {"PHI"}


def test_the_warehouse_tag_counts_unless_its_value_decides(policy_of):
    policy = policy_of("""
        tags:
          PII: {warehouse_tag: GOV.TAGS.PERSONAL}
          Restricted: {warehouse_tag: GOV.TAGS.SENSITIVITY}
    """)
    assert policy.means("PERSONAL=true") == {"PII"}
    assert policy.means("SENSITIVITY=Restricted") == {"Restricted"}
    assert not policy.means("SENSITIVITY=public")


def test_a_stronger_tag_satisfies_all_below_it(policy_of):
    policy = policy_of(LADDER)
    assert policy.satisfies("tier=red") == {"Restricted", "Confidential", "Internal"}
    assert policy.satisfies("secret") == {"Confidential", "Internal"}
    assert policy.satisfies("internal") == {"Internal"}
    assert policy.means("tier=red") == {"Restricted"}


def test_tags_may_satisfy_each_other(policy_of):
    policy = policy_of("tags: {PII: {satisfied_by: [GDPR]}, GDPR: {satisfied_by: [PII]}}")
    assert policy.satisfies("pii") == policy.satisfies("gdpr") == {"PII", "GDPR"}


def test_a_combination_governs_its_result_alone(policy_of):
    policy = policy_of("combinations: [{all: [Postcode, BirthDate], becomes: Quasi}]")
    assert policy.means("quasi") == {"Quasi"}
    assert not policy.means("birth_date")
    assert policy.matches("birth_date", "BirthDate")
    assert not policy.matches("birth_place", "BirthDate")


def test_only_keeps_settings_and_what_satisfies(policy_of):
    policy = policy_of(LADDER).only(["INTERNAL"])
    assert list(policy.tags) == ["Internal"]
    assert not policy.means("Restricted")
    assert policy.satisfies("tier=red") == {"Internal"}


def test_only_takes_aliases_and_new_names(policy_of):
    policy = policy_of(LADDER).only(["tier=red", "restricted", "domain=Finance"])
    assert list(policy.tags) == ["Restricted", "domain=Finance"]
    assert policy.means("DOMAIN=finance") == {"domain=Finance"}
    assert not policy.means("domain=sales")


def test_only_renames_the_tags_of_exceptions(policy_of):
    text = "exceptions: [{target: a, tags: [Payroll], reason: r, owner: o, expires: 2030-01-01}]"
    assert policy_of(text).only(["payroll"]).exceptions[0].tags == ("payroll",)


def test_only_never_governs_nothing():
    assert Policy().only([]) == Policy()
    with pytest.raises(InputError, match="cannot be empty"):
        Policy().only([" "])
