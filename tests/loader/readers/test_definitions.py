"""Lists of views, as real databases export them."""

import psycopg
import pytest

from dyetrace.model.facts import Break
from support.hops import breaks, hops
from support.loading import read_paths, write

SCHEMA = """
create table people (id integer, email text);
create view contacts (address) as select lower(email) from people;
create view "Every One" as select * from contacts;
create materialized view kept as select email from people;
"""
OF_VIEWS = {
    ("people.email", "contacts.address", "transform"),
    ("contacts.address", "Every One.address", "copy"),
}


@pytest.mark.parametrize(
    ("catalog", "expected"),
    [
        ("information_schema.views", OF_VIEWS),
        ("pg_views", OF_VIEWS),
        ("pg_matviews", {("people.email", "kept.email", "copy")}),
    ],
)
def test_a_whole_catalog_of_postgres(catalog, expected, postgres_url, tmp_path):
    with psycopg.connect(postgres_url.replace("+psycopg", "")) as connection:
        connection.execute(SCHEMA)
        with connection.cursor().copy(f"copy (table {catalog}) to stdout csv header") as rows:
            export = write(tmp_path / "export.csv", b"".join(map(bytes, rows)))
    context = read_paths(export, dialect="postgres")
    assert hops(context) == expected
    assert not breaks(context)


def test_a_definition_of_the_length_that_sql_server_keeps_may_be_cut(tmp_path):
    sql = "create view v as select id from people where 1 = 1".ljust(4000, "1")
    export = write(tmp_path / "export.csv", f"table_name,view_definition\nv,{sql}\n")
    details = [row.detail for row in read_paths(export).facts.rows(Break)]
    assert details == [f"{export}, v: its SQL is cut short"]
