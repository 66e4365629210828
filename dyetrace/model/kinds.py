"""The words that every part shares: kinds of hop, exposures, rules, verdicts and trail breaks."""

from enum import StrEnum


class Exposure(StrEnum):
    """How much of a value is left, from most to least."""

    IDENTIFYING = "identifying"
    PSEUDONYMOUS = "pseudonymous"
    INFERRED = "inferred"
    """Not the value, but the result of a test on it, such as `diagnosis = 'B20'`."""
    MASKED = "masked"
    AGGREGATED = "aggregated"
    INDIRECT = "indirect"
    POSSIBLE = "possible"
    """Not on the scale: the trail went past an edge without columns, so nobody knows."""

    @property
    def rank(self) -> int:
        """0 for the most exposed."""
        return _RANKS[self]


class Kind(StrEnum):
    """What one hop does to a value, from the kind that leaves most of it to the least."""

    COPY = "copy"
    TRANSFORM = "transform"
    MATCH = "match"
    """The output is the other side of an equality with the column: a join, `IN` or a lookup."""
    HASH = "hash"
    UNKNOWN = "unknown"
    TOKENISE = "tokenise"
    REVEAL = "reveal"
    """The output tells the result of a test on one row's value. `IS NULL` is a `MASK`."""
    MASK = "mask"
    AGGREGATE = "aggregate"
    INDIRECT = "indirect"

    @property
    def exposure(self) -> Exposure:
        return _WEAKENED.get(self, Exposure.IDENTIFYING)


class Rule(StrEnum):
    """What the policy expects of a tag at a hop."""

    INHERIT = "inherit"
    REVIEW = "review"
    STOP = "stop"
    BLOCK = "block"


class Verdict(StrEnum):
    """What became of a source's tags at a target."""

    PROPAGATED = "propagated"
    PARTIAL = "partial"
    DIFFERENT = "different"
    DROPPED = "dropped"
    REVIEW = "review"
    EXCEPTED = "excepted"
    BLOCKED = "blocked"


GAPS = frozenset({Verdict.PARTIAL, Verdict.DROPPED, Verdict.DIFFERENT, Verdict.BLOCKED})


class Reason(StrEnum):
    """Why the trail cannot be followed, or trusted, past some place."""

    NO_COLUMN_LINEAGE = "no-column-lineage"
    UNPARSED = "unparsed"
    OPAQUE_CODE = "opaque-code"
    FREE_TEXT = "free-text"
    EXPORT = "export"
    INDIRECT = "indirect"
    SMALL_GROUP = "small-group"
    STALE = "stale"
    DELETED_SOURCE = "deleted-source"


UNFOLLOWED_CODE = frozenset({Reason.UNPARSED, Reason.OPAQUE_CODE})
"""A break for one of these reasons is a *blind spot*, and fails `check`, if it is on a column or an
asset that holds sensitive data, or on no asset at all, since that code may have read anything."""


DBT_MODEL = "dbt:model."
"""How the `definition` of a dbt model's table starts. Its project's name follows."""
MAY_LOOK_UP = "it may hold values of any table, looked up by code that is not followed: "
"""How the detail of a break begins, before the name of a function that was given a column."""
FROM_WHOLE_ROWS = " is made from columns that are not known"
"""How the detail of a break ends, after the name of the column that packs them."""
NAMED_BY_DATA = "the names of some of the result's columns depend on the data"
GUESSED_PLACES = (
    " is written by position, and its columns are not known, so the SELECT's names are a guess"
)
"""How the detail of a break ends, after the name of the table."""

SINCE_ITS_LOAD = " since this feed was loaded: "
"""In the detail of each of these breaks, before the name of a feed that uses the table."""
OUTDATED_FEED = "the column is new or has moved" + SINCE_ITS_LOAD
OUTDATED_NAMESAKE = "another table has gained or lost a column of this name" + SINCE_ITS_LOAD
OUTDATED_TABLE = "it has lost a column" + SINCE_ITS_LOAD
OTHER_MEANING = "its name, without the schema, means another table" + SINCE_ITS_LOAD

DISPUTED_ORDER = ", and the loaded inputs give different orders for the columns of "
"""In the detail of a break, before the name of a table."""

CALLED_ELSEWHERE = " returns it, and another input calls a function of that name"
"""How the detail of a break ends, after a function's name. It counts only if that comes true."""

NOT_LOADED = " is not loaded"
"""How the detail of a break ends, after a routine's code. Another feed may have that."""

REDEFINED = " is called in one input, and another gives it other code"
"""How the detail of a break ends, after a routine's name."""

IS_BUILT_IN = " is built in, and what it does with data is not known"
"""How the detail of a break ends, after a routine's name. There is no code of it to load."""

READS_A_STREAM = "it reads a stream, and no edge is made from that"
READS_SOME_FILES = "it reads files whose path is known only at run time"
"""How the details of two breaks end. A colon and the stream's name may follow the first."""

TWIN_COLUMNS = "two columns have this name but for case or spaces, and are taken for one"
"""The detail of a break."""

RETURNS_ITS_ARGUMENT = ": it can return its argument, though the policy says that it hides it"
"""How the detail of a break ends, after a function's name. It counts only if the policy does."""

VIEWS = frozenset({"view", "materialized view", "dynamic table"})
"""The types of asset that a query keeps filled."""

REBUILT = "its table is made again without the tag"
"""Why a tag may be gone."""

MOVED = "its feed has moved the tag to another table"
"""Why a tag is gone, though nobody said that its data is harmless."""


class Check(StrEnum):
    """The rules of `check`, the gravest first. Baselines and CI scripts rely on these names."""

    NO_SOURCE = "no-source"
    BLOCKED = "blocked"
    GAP = "gap"
    BLIND_SPOT = "blind-spot"
    LOST_SOURCE = "lost-source"
    LOST_LINEAGE = "lost-lineage"
    UNMATCHED_TAG = "unmatched-tag"
    SCAN_FIND = "scan-find"
    PURPOSE = "purpose"
    RETENTION = "retention"
    COMBINATION = "combination"
    EXPIRED_EXCEPTION = "expired-exception"
    COVERAGE = "coverage"
    WIDER_ACCESS = "wider-access"
    REVIEW = "review"
    UNANSWERED_SUGGESTION = "unanswered-suggestion"
    NOT_SYNCED = "not-synced"
    CONFLICT = "conflict"
    NEAR_MISS = "near-miss"
    NEEDLESS_TAG = "needless-tag"
    UNUSED_EXCEPTION = "unused-exception"
    STALE_FEED = "stale-feed"


class Severity(StrEnum):
    """What a rule's findings do: an error fails `check`, and a warning is only listed."""

    ERROR = "error"
    WARNING = "warning"
    OFF = "off"


class Status(StrEnum):
    """What became of the tags at a node, from most to least urgent."""

    BLOCKED = "blocked"
    LOST = "lost"
    """The gap at the hop where the tag was lost."""
    GAP = "gap"
    REVIEW = "review"
    EXCEPTED = "excepted"
    SOURCE = "source"
    TAGGED = "tagged"
    REACHED = "reached"
    """Data arrives, with nothing governed to judge."""
    CLEAR = "clear"
    """No values are carried here."""
    PLAIN = "plain"
    """Shown only as context."""

    @property
    def is_gap(self) -> bool:
        return self in {Status.BLOCKED, Status.LOST, Status.GAP}

    @property
    def rank(self) -> int:
        """0 for the most urgent."""
        return list(Status).index(self)


_RANKS = {exposure: rank for rank, exposure in enumerate(Exposure)}
_WEAKENED = {
    Kind.TOKENISE: Exposure.PSEUDONYMOUS,
    Kind.REVEAL: Exposure.INFERRED,
    Kind.MASK: Exposure.MASKED,
    Kind.AGGREGATE: Exposure.AGGREGATED,
    Kind.INDIRECT: Exposure.INDIRECT,
}

LOOKS_UP = r"(?i)\b(?:from|v?look(?:s|ed)?[ -]?up|lkp|join\w*|fetch\w*|get|via)\b"
"""In an expression, whether SQL or prose, that may take a value from another table."""

PERSISTENT_DERIVED = "persistent derived table"
"""The type of a table that Looker builds in the warehouse."""
