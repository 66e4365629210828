"""Reads of a stream or of files that no edge shows. They matter if one has sensitive data."""

import pandas as pd

from dyetrace.graph.ids import NOWHERE, pick
from dyetrace.graph.tags import joined_by
from dyetrace.lineage.audit import Audit
from dyetrace.lineage.vocabulary import Vocabulary
from dyetrace.model.kinds import READS_A_STREAM, READS_SOME_FILES
from dyetrace.store.record import Record

_READ = rf"(?P<what>{READS_A_STREAM}|{READS_SOME_FILES})(?:: (?P<name>\S+))?$"


def unplaced_reads(
    record: Record, vocabulary: Vocabulary, audit: Audit, breaks: pd.DataFrame
) -> pd.DataFrame:
    """Their rows of `breaks`, with the tags that they may have read, one to a line.

    An edge that someone has stated, from that place to the reader, takes the place of one.
    """
    reads = breaks.detail.str.extract(_READ).dropna(subset="what").fillna("")
    if reads.empty:
        return breaks.iloc[:0].assign(tag="")
    reads = reads.assign(reader=breaks.asset).reset_index(names="row")
    pairs = reads.merge(_held(vocabulary, audit))
    named = zip(pairs.place.str.lower(), pairs["name"].str.lower(), strict=True)
    pairs = pairs.loc[[place.endswith(name) for place, name in named]]
    stated = pd.MultiIndex.from_frame(record.graph.edges[["source_asset", "target_asset"]])
    pairs = pairs[~pd.MultiIndex.from_frame(pairs[["holder", "reader"]]).isin(stated)]
    tags = joined_by(pairs.loc[pairs.holder != pairs.reader, ["row", "tag"]], "row")
    return breaks.loc[tags.index].assign(tag=tags)


def _held(vocabulary: Vocabulary, audit: Audit) -> pd.DataFrame:
    """what, place, holder and tag, for each topic and each file that has sensitive data."""
    nodes = audit.nodes
    is_file = (nodes.type == "stage") | nodes.asset.str.contains("^/|://")
    is_topic = (nodes.type == "topic") | nodes.platform.isin(["kafka", "kinesis"])
    is_topic |= nodes.asset.str.startswith("stream/")  # as Kinesis's ARNs have it
    nodes = nodes[is_file | is_topic]
    own = nodes.tagset[nodes.is_source].map(vocabulary.governed).explode().dropna()
    arrived = audit.arrivals[audit.arrivals.target.isin(nodes.index)].set_index("target").tag
    tags = pd.concat([own.astype("str"), arrived.astype("str")])
    return pd.DataFrame(
        {
            "what": pick(is_topic, tags.index, False).map(
                {True: READS_A_STREAM, False: READS_SOME_FILES}
            ),
            "place": pick(nodes.asset, tags.index, ""),
            "holder": pick(nodes.asset_id, tags.index, NOWHERE),
            "tag": tags,
        }
    ).astype({"what": "str"})
