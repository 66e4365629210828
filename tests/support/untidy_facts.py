"""Random facts that use everything by which the merge joins one asset to another."""

import random
from datetime import UTC, datetime

from dyetrace.model.facts import (
    STAR,
    UNDATED,
    Alias,
    Asset,
    Break,
    Change,
    Column,
    Edge,
    Grant,
    Join,
    Layout,
    Protection,
    Read,
    Routine,
    Tag,
)
from dyetrace.model.kinds import CALLED_ELSEWHERE, NOT_LOADED

_TABLES = 40
_NAMES = ["t{}", "a.t{}", "b.t{}", "db.a.t{}", 'A."T{}"']
_RARE_NAMES = [
    "t{}#0123abcd",
    "s3://lake/t{}",
    "s3://lake/t{}/day=1",
    "s3://lake/t{}*",
    "a.t{}*",
    "a.t{}$2026",
]
_PLATFORMS = ["", "", "postgres", "bigquery", "looker"]
_COLUMNS = ["x", "X", "y", "notes", "address", "address.city", ""]
_ON_A_PATH = ["guessed", "guessed", "overtaken", "falls back"]
_KINDS = ["copy", "copy", "hash", "aggregate", "indirect", "unknown"]


class UntidyFacts(random.Random):
    """Names are near one another on a line, so a change at one end leaves the other alone."""

    def __init__(self, seed):
        super().__init__(seed)
        self._near = 0
        self._is_dense = seed % 2 == 1  # with few names, trails are long and tags meet

    def rows(self, count):
        makers = {
            self._edge: 14,
            self._column: 4,
            self._tag: 4,
            self._change: 2,
            self._asset: 2,
            self._other: 2,
            self._alias: 0.7,
            self._star: 1,
            self._doubt: 1.5,
            self._storage: 1,
            self._whole_schema: 0.1,
        }
        made = []
        for make in self.choices(list(makers), list(makers.values()), k=count):
            self._near = self.randrange(_TABLES // 4 if self._is_dense else _TABLES)
            made.append(make())
        return made

    def hand_tag(self):
        platform, asset, column = self._node()
        return {"platform": platform, "asset": asset, "column": column, "tag": "PII"}

    def edit(self):
        platform, asset = self._ref()
        field, value = self.choice([("owner", "ops"), ("status", "deleted"), ("type", "export")])
        return {"platform": platform, "asset": asset, "field": field, "value": value}

    def same_as(self):
        return [self.choice(["", "postgres:"]) + self._ref()[1] for _ in range(2)]

    def _ref(self):
        if self._is_dense:
            return "", f"t{self._near + self.randrange(2)}"
        name = self.choice(_RARE_NAMES if self.random() < 0.04 else _NAMES)
        return self.choice(_PLATFORMS), name.format(f"{self._near + self.randrange(2):02}")

    def _node(self):
        return *self._ref(), self.choice([*"xxyyz", ""] if self._is_dense else _COLUMNS)

    def _day(self):
        return datetime(2026, 1, self.randint(1, 5), tzinfo=UTC)

    def _time(self):
        return self.choice([None, None, UNDATED, self._day(), self._day()])

    def _edge(self):
        return Edge(
            *self._node(),
            *self._node(),
            self.choice(_KINDS),
            job=self.choice("jk"),
            functions="a.g" if self.random() < 0.005 else self.choice(["", "", "f"]),
            at=self._time(),
            input=self.choice("pqr"),
            dropped=self.random() < 0.05,
        )

    def _star(self):
        return Edge(*self._ref(), STAR, *self._ref(), STAR, "copy", at=self._time())

    def _whole_schema(self):
        return Edge("", "b.**", STAR, "", self.choice(["c.**", "share"]), STAR, "copy")

    def _column(self):
        column, position = self.choice(_COLUMNS[:-1]), self.choice([None, 0, 1])
        return Column(*self._ref(), column, self.choice(["", "json"]), position=position)

    def _tag(self):
        if self.random() < 0.05:
            return Tag("", self.choice("ab"), "", "PII", container=True)
        return Tag(*self._node(), self.choice(["PII", "PCI"]), at=self._time())

    def _change(self):
        return Change(
            *self._ref(), self.choice(["overwritten", "dropped", "retagged"]), self._day()
        )

    def _asset(self):
        kind, status = self.choice(["view", "export"]), self.choice(["active", "deleted"])
        return Asset(*self._ref(), kind, status=status, at=self._time())

    def _doubt(self):
        platform, name = self._ref()
        version, other = f"{name}#0123abcd", "b." + name.rpartition(".")[2]
        return self.choice(
            [
                Asset(platform, version, "temporary", status="deleted", at=self._time()),
                Edge(*self._node(), platform, version, "x", "copy", at=self._time()),
                Change(platform, name, self.choice(_ON_A_PATH), None, other_asset=other),
                Change(platform, name, "logged on", UNDATED, server=self.choice("uv")),
            ]
        )

    def _storage(self):
        folder, mounted = (f"{root}/t{self._near:02}" for root in ("s3://lake", "file:///v"))
        return self.choice(
            [
                *[Change(*self._ref(), "housed", None, other_asset=folder)] * 4,
                *(Edge("", one, "x", *self._node()) for one in (folder, folder, mounted)),
                Change("", "b.**", "housed", None, other_asset="s3://lake"),
                Change("", folder, "exported", None, column="x", position=0),
                Change(*self._ref(), "imported", None, column="y", position=0),
                Edge("", folder, "", *self._ref(), ""),
                Alias("", "s3://lake", "", "file:///v"),
            ]
        )

    def _alias(self):
        ends = *self._ref(), *self._ref()
        columns = self.choice([("", ""), ("y", "x")])
        return self.choice([Alias(*ends), Alias(*ends, None, True, *columns)])

    def _other(self):
        return self.choice(
            [
                Join(*self._ref(), "x", *self._ref(), "y"),
                Layout(*self._ref(), self.choice("xy"), self.randrange(2)),
                Break(*self._node(), "export"),
                Break("", "p", "", "opaque-code", "the code of p" + NOT_LOADED),
                Routine("", "p", *[self.choice(["", "u", "v"])] * 2, self.random() < 0.5, True),
                Break(*self._node(), "opaque-code", self.choice("gz") + CALLED_ELSEWHERE),
                Routine("", "g", is_called=True),
                Change(*self._ref(), "written", self._time()),
                Break("", "", "", detail=self.choice("uv")),
                Read(*self._node(), "ann", self._day()),
                Protection(*self._node(), "mask"),
                Grant(*self._node(), "analyst"),
            ]
        )
