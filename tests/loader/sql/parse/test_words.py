"""The lexer, against sqlglot's."""

import random

import pytest
import sqlglot

from dyetrace.loader.sql.parse.words import lex, value


@pytest.mark.parametrize("dialect", ["mysql", "oracle", "postgres", "snowflake", "tsql"])
def test_a_string_stands_for_the_text_that_sqlglot_reads(dialect):
    chance = random.Random(dialect)
    for _ in range(300):
        pieces = chance.choices(["''", "a", " ", '"', "$$", "--", "/*"], k=chance.randrange(6))
        literal = f"'{''.join(pieces)}'"
        [word], [token] = lex(literal, dialect), sqlglot.tokenize(literal, dialect)
        assert value(word) == token.text, literal


def test_three_quotes_open_a_string_in_bigquery():
    [word] = lex("'''it's'''", "bigquery")
    assert value(word) == "it's"
