"""An engine's views of its statistics, its log and its rejected rows, which hold users' values."""

import re

from sqlglot import exp

_VIEWS = re.compile(
    r"column_stat(?:istic)?s|pg_stat(?:s|istic)(?:_ext\w*)?"
    r"|(?:all|dba|user)_(?:tab|part)_(?:col\w*s(?<!comments)|histograms)"
    r"|dm_fts_index_keywords\w*|dm_db_stats_histogram|g?v\$(?:logmnr_contents|sql_bind_capture)"
    r"|flashback_transaction_query|(?:stl|sys)_load_?error(?:s|_detail)|svl_spectrum_scan_error"
    r"|(?:copy|load)_history|innodb_ft_index_(?:cache|table)|dr\$.+\$i"
)
_ONLY_THEIRS = {
    *("most_common_vals", "most_common_elems", "histogram_bounds", "stavalues1"),
    *("endpoint_actual_value", "range_high_key", "sql_redo", "sql_undo", "undo_sql"),
    *("raw_field_value", "first_error_message", "rejected_record"),
}
"""The columns with values, whose names nobody else would choose."""
_ANYONES = {
    *("display_term", "keyword", "histogram", "value_string"),
    *("low_value", "high_value", "min_value", "max_value"),
    *("raw_line", "value", "error_message", "original_value", "token_text", "word"),
}


def shows_values(query: exp.Expr) -> bool:
    columns = {column.name.lower() for column in query.find_all(exp.Column)}
    if not columns.isdisjoint(_ONLY_THEIRS):
        return True
    takes_all = any(not isinstance(one.parent, exp.Count) for one in query.find_all(exp.Star))
    if not takes_all and columns.isdisjoint(_ANYONES):
        return False
    read = (one.name.lower() for one in query.find_all(exp.Table, exp.Anonymous))
    return any(map(_VIEWS.fullmatch, read))
