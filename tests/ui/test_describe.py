import pytest

import dyetrace


def test_an_edit_outlives_reloads_until_it_is_emptied(estate, tmp_path):
    def owner():
        return estate.export("assets").owner.item()

    assets = tmp_path / "assets.csv"
    assets.write_text("asset,owner\nshop.users,core\n")
    estate.load(assets)
    estate.describe("users", owner=" privacy ", description="People")
    assets.write_text("asset,platform,owner\ndb.shop.users,postgres,platform\n")
    estate.load(assets)
    assert owner() == "privacy"

    estate.describe("users", owner="")
    assert owner() == "platform"
    assert estate.export("assets").description.item() == "People"


def test_a_column_cannot_be_described(demo):
    with (
        dyetrace.open(demo / ".dyetrace") as estate,
        pytest.raises(dyetrace.InputError, match="is a column"),
    ):
        estate.describe("public.customers.email", owner="privacy")
