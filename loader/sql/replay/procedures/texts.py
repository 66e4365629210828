"""Works out the strings that an expression may yield, so that dynamic SQL can be read.

A piece that is only known at run time becomes a placeholder, and the rest is kept.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, islice, product

from ....files.limits import MAX_DYNAMIC_LENGTH, MAX_DYNAMIC_TEXTS
from ...parse.placeholders import placeholder
from ...parse.words import Word, Words, at, find, items, lex, skip, starts, until, value

Texts = tuple[str, ...]

BOUND_VALUE = "_value_"
"""In dynamic SQL, stands for a quoted piece that holds data. The version's number follows."""

_ANY_TEXT = placeholder("sql")
_HOLDS_DATA = re.compile(r"\$\{\w*__(\d+)\}")
_FORMAT = re.compile(r"%(?:(\d+)\$)?-?\d*([sILdtT%])")
_BEFORE_A_PATH = {"DUMPFILE", "INFILE", "OUTFILE"}
_UNCHANGED = {"QUOTE_IDENT", "TRIM", "LTRIM", "RTRIM", "UPPER", "LOWER", "TO_CHAR", "TO_VARCHAR"}
_UNCHANGED |= {"DBMS_ASSERT.SQL_OBJECT_NAME", "DBMS_ASSERT.SIMPLE_SQL_NAME", "CAST"}
_QUOTING = {"QUOTE_LITERAL", "QUOTE_NULLABLE", "QUOTE", "DBMS_ASSERT.ENQUOTE_LITERAL"}


def bounded(texts: Iterable[str]) -> Texts:
    """Of too many texts, keep the longest. Any other with words of its own becomes unknown."""
    distinct = tuple(dict.fromkeys(t if len(t) <= MAX_DYNAMIC_LENGTH else _ANY_TEXT for t in texts))
    if len(distinct) <= MAX_DYNAMIC_TEXTS:
        return distinct
    longest_first = sorted(distinct, key=len, reverse=True)
    kept = longest_first[: MAX_DYNAMIC_TEXTS - 1]
    covered = [set(text.split()) for text in kept]
    rest = (set(text.split()) for text in longest_first[len(kept) :])
    is_covered = all(any(words <= more for more in covered) for words in rest)
    return tuple(kept) if is_covered else (*kept, _ANY_TEXT)


def as_sql(text: str, dialect: str, *, binds: bool) -> str:
    """Ready to parse: data that was pasted between quotes, and `?` or `:a`, become variables."""
    pieces, position, numbers, before = [], 0, count(1), ""
    words = list(lex(text, dialect)) if binds or "${" in text else []
    for index, word in enumerate(words):
        following, new, end = at(words, index + 1), "", word.end
        held = _HOLDS_DATA.findall(word.text) if word.kind == "string" else []
        if held and _is_path(words, index):
            new = _HOLDS_DATA.sub(lambda piece: piece[0].replace(f"__{piece[1]}", ""), word.text)
        elif held:
            new = ", ".join(BOUND_VALUE + number for number in held)
            new = f"CONCAT({new})" if len(held) > 1 else new
        elif binds and word.key == "?":
            new = bind_name(next(numbers))
        elif binds and word.key == ":" and following.start == word.end and before != "name":
            new, end = bind_name(next(numbers)), following.end
        if new:
            pieces += [text[position : word.start], new]
            position = end
        before = word.kind if following.start == word.end else ""
    return "".join([*pieces, text[position:]])


def _is_path(words: Words, index: int) -> bool:
    before = words[index - 1].key if index else ""
    return before in _BEFORE_A_PATH or (before == "TO" and words[0].key in ("COPY", "UNLOAD"))


def bind_name(position: int) -> str:
    return f"_bind_{position}"


class TextEvaluator:
    def __init__(self, variable: Callable[[Words], Texts], holder: str) -> None:
        """`holder` numbers a version that has all the data of the expression, if it has any."""
        self._variable = variable
        self._holder = holder

    def texts(self, words: Words) -> Texts:
        terms = list(_terms(words))
        if len(terms) > 1 and any(at(term, 0).kind == "number" for term in terms):
            is_sum = find(words, ("|",)) == len(words)
            return self._unknown("number") if is_sum else self._joined(terms)
        return self._joined(terms)

    def _joined(self, terms: Sequence[Words]) -> Texts:
        found: Texts = ("",)
        for term in terms:
            found = bounded(a + b for a, b in product(found, self._term(until(term, "::"))))
        return found

    def _unknown(self, name: str = "value") -> Texts:
        return (placeholder(name, self._holder),)

    def _term(self, words: Words) -> Texts:
        first = at(words, 0)
        if words and all(word.kind == "string" for word in words):
            return ("".join(map(_string, words)),)
        if len(words) == 1 and first.kind == "number":
            return (first.text,)
        if len(words) == 1 and first.kind == "group" and not starts(first.inner, "SELECT"):
            return self.texts(first.inner)
        if first.key == "CASE":
            return self._any(self._branches(words))
        if starts(skip(words, "ARRAY"), "["):
            return self._any(items(skip(words, "ARRAY")[1:-1]))
        if len(words) == 2 and first.kind == "name" and words[1].kind == "group":
            return self._call(first.key, items(words[1].inner))
        named = [word.text for word in words if word.kind == "name"]
        return self._variable(words) or self._unknown(named[0] if len(named) == 1 else "value")

    def _branches(self, case: Words) -> list[Words]:
        """The results that a CASE may give. A lone test of two known texts is decided."""
        after = (case[i + 1 :] for i, word in enumerate(case) if word.key in ("THEN", "ELSE"))
        results = [until(result, "WHEN", "ELSE", "END") for result in after]
        test = until(case[2:], "THEN")
        sign = [word.key for word in test if word.key in ("=", "<", ">", "!")]
        if at(case, 1).key != "WHEN" or sum(word.key in ("WHEN", "ELSE") for word in case) != 2:
            return results
        if sign in (["="], ["<", ">"], ["!", "="]) and find(case, ("ELSE",)) < len(case):
            cut = find(test, sign[:1])
            left, right = self._sure(test[:cut]), self._sure(test[cut + len(sign) :])
            # Whether case and spaces count depends on the server.
            if left is not None and right is not None and (left == right or "" in (left, right)):
                return [results[(left == right) != (sign == ["="])]]
        return results

    def _sure(self, words: Words) -> str | None:
        """The one text that an operand has, if that is known."""
        if len(words) == 2 and words[0].key in ("COALESCE", "ISNULL") and words[1].inner:
            words = items(words[1].inner)[0]
        texts = self.texts(words) if len(words) == 1 else ()
        return texts[0].strip() if len(texts) == 1 and "${" not in texts[0] else None

    def _any(self, choices: Sequence[Words]) -> Texts:
        return bounded(text for words in choices for text in self.texts(words)) or self._unknown()

    def _call(self, function: str, arguments: list[Words]) -> Texts:
        if not arguments:
            return self._unknown()
        if function in ("COALESCE", "ISNULL", "IFNULL", "NVL"):
            return self._any(arguments)
        if function in ("IIF", "IFF", "IF", "CONVERT"):
            return self._any(arguments[1 : 2 if function == "CONVERT" else 3])
        if function in _UNCHANGED:
            return self.texts(until(arguments[0], "AS"))
        given = islice(product(*map(self.texts, arguments)), 4 * MAX_DYNAMIC_TEXTS + 1)
        found = [_applied(function, *texts) for texts in given]
        if len(found) > 4 * MAX_DYNAMIC_TEXTS:
            found.append(None)
        return bounded(self._unknown()[0] if text is None else text for text in found)


def _string(word: Word) -> str:
    return value(word._replace(escapes=True) if word.text[0] in "eE" else word)


def _terms(words: Words) -> Iterator[Words]:
    start = open_cases = 0
    for index, word in enumerate(words):
        open_cases += (word.key == "CASE") - (word.key == "END")
        if word.key in ("+", "|") and not open_cases:
            if index > start:
                yield words[start:index]
            start = index + 1
    yield words[start:]


def _applied(function: str, first: str, *others: str) -> str | None:
    if function in _QUOTING or (function == "QUOTENAME" and others == ("'",)):
        return _literal(first)
    match function, others:
        case "CONCAT", _:
            return "".join([first, *others])
        case "CONCAT_WS", _:
            return first.join(others)
        case "QUOTENAME", _:
            return first if first.startswith("${") else f"[{first}]"
        case "REPLACE", (old, new) if old and len(first) * len(new) < 100 * MAX_DYNAMIC_LENGTH:
            return first.replace(old, new)
        case "CHAR" | "NCHAR" | "CHR", () if first.isdecimal() and len(first) < 4:
            return chr(int(first))
        case "FORMAT" | "FORMATMESSAGE", _ if "%" in first:
            return _formatted(first, others)
    return None


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _formatted(template: str, arguments: Sequence[str]) -> str:
    position = 0

    def fill(match: re.Match[str]) -> str:
        nonlocal position
        if match[2] == "%":
            return "%"
        position = int(match[1]) if match[1] else position + 1
        text = arguments[position - 1] if 0 < position <= len(arguments) else placeholder("value")
        return _literal(text) if match[2] in "LT" else text

    return _FORMAT.sub(fill, template)
