"""Blind spots: code that could not be followed, and that may read sensitive data."""

import re

import pandas as pd
import pyarrow.compute as pc

from dyetrace.graph.ids import NOWHERE, each_distinct, pick
from dyetrace.graph.tags import joined_by
from dyetrace.lineage import queries
from dyetrace.lineage.audit import Audit
from dyetrace.lineage.declared import standing_breaks
from dyetrace.lineage.lookups import suspect_lookups
from dyetrace.lineage.saved_names import locate
from dyetrace.lineage.unplaced_reads import unplaced_reads
from dyetrace.lineage.vocabulary import Vocabulary
from dyetrace.model.facts import UNDATED, Break
from dyetrace.model.kinds import GUESSED_PLACES, UNFOLLOWED_CODE
from dyetrace.store.record import Record

POSITION = re.compile(r",? \(?(at )?\b(line|col|column|row):? \d+\)?", re.IGNORECASE)
"""Where in a file the detail of a break says that the code is."""

_ON_THE_WAY = r"^on the way to (?P<target>.+?): (?P<detail>.*)"


def blind_spots(record: Record, vocabulary: Vocabulary, audit: Audit) -> pd.DataFrame:
    """A row of `graph.breaks` for each, with the governed tags at its place, one to a line.

    Code whose inputs are not known may have read anything, and has no `tag`. Its break is on no
    asset, or on the `application` that stands for its file or procedure.
    """
    breaks = standing_breaks(record, vocabulary)
    lookups = suspect_lookups(record, vocabulary, audit, breaks)
    reads = unplaced_reads(record, vocabulary, audit, breaks)
    return pd.concat([_unfollowed(record, vocabulary, audit, breaks), lookups, reads])


def last_seen(record: Record, spots: pd.DataFrame) -> pd.Series:
    """For those that a log or an event told of: its feed, and when the code last ran."""
    is_dated = pc.field("at") > UNDATED
    told = pd.concat(
        record.table(feed, Break).filter(is_dated).to_pandas().assign(feed=feed)
        for feed in record.feeds
    )
    told = locate(record.graph.assets, told[told.detail.isin(spots.detail)]).sort_values("at")
    told = told.drop_duplicates(["node", "detail"], keep="last")
    seen = told["at"].dt.strftime("%Y-%m-%d %H:%M:%S UTC") + ", in " + told.feed
    found = spots[["node", "detail"]].merge(told[["node", "detail"]].assign(seen=seen), "left")
    return found.seen.fillna("").astype("str").set_axis(spots.index)


def _unfollowed(
    record: Record, vocabulary: Vocabulary, audit: Audit, breaks: pd.DataFrame
) -> pd.DataFrame:
    unfollowed = breaks[breaks.reason.isin(UNFOLLOWED_CODE)]
    breaks = pd.concat([unfollowed, _outdated_guesses(record, breaks)]).assign(tag="")
    if breaks.empty:
        return breaks
    held = _tags_held(record, vocabulary, audit, breaks.asset)
    # Data that reached an asset by an edge without columns may be in any of its columns.
    places = breaks[["node", "asset"]].drop_duplicates()
    columns = places.merge(held[["node", "tag"]].rename(columns={"node": "asset"}))
    everywhere = [held, held.assign(node=held.asset), columns]
    tags = joined_by(pd.concat(everywhere)[["node", "tag"]], "node")
    breaks = breaks.assign(tag=pick(tags, breaks.node, ""))
    return _one_for_each_statement(
        record, breaks[(breaks.tag != "") | reads_anything(record, breaks)]
    )


def _outdated_guesses(record: Record, breaks: pd.DataFrame) -> pd.DataFrame:
    """A script filled a table by position, and the table's columns were loaded only later."""
    guesses = breaks[breaks.detail.str.endswith(GUESSED_PLACES) & (breaks.node == breaks.asset)]
    if guesses.empty:
        return guesses
    graph = record.graph.of(guesses.asset)
    listed = graph.listed_columns.asset
    own = pick(graph.assets.set_index("id")["name"], guesses.asset, "")
    filled = guesses.detail.str.removesuffix(GUESSED_PLACES)
    guesses = guesses[guesses.asset.isin(listed) & (_last_part(own) == _last_part(filled))]
    advice = ". They are known now, so load its SQL again. A log must be unloaded first"
    return guesses.assign(detail=guesses.detail + advice)


def _last_part(names: pd.Series) -> pd.Series:
    return names.str.lower().str.replace(r".*\.", "", regex=True)


def reads_anything(record: Record, breaks: pd.DataFrame) -> pd.Series:
    """Whether each break is of code that could not be followed, and whose inputs are unknown."""
    assets = record.graph.assets
    in_code = breaks.node.isin(assets.id[assets.type == "application"])
    return (breaks.node == NOWHERE) | (in_code & breaks.reason.isin(UNFOLLOWED_CODE))


def _tags_held(
    record: Record, vocabulary: Vocabulary, audit: Audit, assets: pd.Series
) -> pd.DataFrame:
    """node, asset and tag, within these assets. A deleted one was still there when the code ran."""
    nodes = audit.nodes[audit.nodes.asset_id.isin(assets)]
    deleted = record.graph.assets.id[record.graph.assets.status == "deleted"]
    tags = record.graph.tags
    gone = queries.nodes(record, tags.node[tags.asset.isin(deleted) & tags.asset.isin(assets)])
    holders = pd.concat([nodes[nodes.is_source], gone])
    own = pd.DataFrame(
        {
            "node": holders.index,
            "asset": holders.asset_id,
            "tag": each_distinct(holders.tagset, vocabulary.governed, "object"),
        }
    )
    arrived = audit.arrivals[audit.arrivals.target.isin(nodes.index)]
    reached = arrived[["tag"]].assign(
        node=arrived.target, asset=pick(nodes.asset_id, arrived.target, NOWHERE)
    )
    return pd.concat([own.explode("tag").dropna(), reached]).astype({"tag": "str"})


def _one_for_each_statement(record: Record, spots: pd.DataFrame) -> pd.DataFrame:
    """Readers put a break on what code reads and on what it writes. The latter stands for both.

    Two breaks are of one statement only if they name the same line, or one names the other's asset.
    """
    if len(spots) < 2:
        return spots
    graph = record.graph
    written = spots.assign(target=pick(graph.assets.set_index("id")["name"], spots.asset, ""))
    named = spots.detail.str.extract(_ON_THE_WAY).reset_index(names="spot").dropna()
    repeated = named.merge(written[["target", "detail"]]).spot

    located = spots[each_distinct(spots.detail, lambda text: bool(POSITION.search(text)), "bool")]
    edges = graph.edges.loc[graph.edges.incomplete, ["source_asset", "target_asset"]]
    pairs = located.reset_index(names="spot").merge(edges, left_on="asset", right_on="source_asset")
    pairs = pairs.merge(
        located[["asset", "detail"]].rename(columns={"asset": "target_asset"}),
    )
    # Where a statement writes what it also reads, neither end may stand in for the other.
    also_read = pd.MultiIndex.from_frame(pairs[["target_asset", "detail"]]).isin(
        pd.MultiIndex.from_frame(pairs[["source_asset", "detail"]])
    )
    return spots[~spots.index.isin(repeated) & ~spots.index.isin(pairs.spot[~also_read])]
