import pytest

import dyetrace
from support.estates import write_estate
from support.serving import serving

EDGES = [
    "raw.customers/email > staging.customers/email",
    "staging.customers/email > marts.contacts/email",
    "staging.customers/email > marts.ads/email_sha hash",
    "marts.contacts > exports.crm",
    *(f"raw.wide/key > marts.wide/copy_{number}" for number in range(250)),
]
TAGS = ["raw.customers/email PII", "staging.customers/email PII", "raw.wide/key Confidential"]


@pytest.fixture(scope="package")
def shop_store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    with dyetrace.open(folder / "store") as estate:
        estate.load(write_estate(folder / "tables", EDGES, TAGS))
    return str(folder / "store")


@pytest.fixture(scope="package")
def shop(shop_store):
    """A loaded estate, which each test leaves as it found it."""
    with dyetrace.open(shop_store) as estate:
        yield estate


@pytest.fixture(scope="module")
def api(shop):
    with serving(shop) as client:
        yield client


@pytest.fixture
def embedded(tmp_path):
    with dyetrace.open(tmp_path / "store") as estate:
        yield estate
