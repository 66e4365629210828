"""The routines that come with an engine or its usual extensions, and copy no table.

Any other routine whose code is not loaded may read anything. Each pattern takes a folded name.
"""

import re

_PARTMAN = "(?:create_parent|run_maintenance)"

IN_A_SYSTEM_SCHEMA = re.compile(
    r"(?:^|\.)(?!sys\.fn_(?:dump_)?dblog)(?:sys|information_schema|pg_catalog|(?:dbms|utl|owa|apex)_\w+)\."
    rf"|^(?:safe|snowflake|bqutil|system|sysibm|td_sysfnlib)\.|^partman\.{_PARTMAN}"
)
BIGQUERY_FUNCTION = re.compile(r"^(?:net|keys|aead|hll_count|kll_quantiles|ml|ai|obj)\.\w+$")
TABLE_FUNCTION = re.compile(
    r"""(?x) ^ (?: pg (?!logical|read) \w+ | (?:parquet|delta|iceberg) scan
      | read (?: csv | n?d?json | parquet | text | blob | xlsx | avro | files? | kafka | kinesis
        | pubsub | pulsar | statestore ) (?:auto|objects)?
      | (?: copy | login | query | task | \w+ (?:load|metering|refresh|usage) ) history (?:by\w+)?
      | zeros | resultscan | tablechanges | appends | changes | values | stack | unnest
      | inferschema ) $"""
)
"""Those that read no table, or are traced elsewhere. The name is without its underscores."""
MAKES_ROWS = re.compile(
    r"^(?:generat(?:or|e(?:series|subscripts|random|\w*array))|numbers(?:mt)?|range|sequence)$"
    r"|^(?:open)?(?:json|xml|regexp)"
)
SPLITS = re.compile(r"split(?:\d+k|string|totable|list|csv|ter)?$")
"""Everyone writes one, to make rows of the text that it is given."""
ADMINISTERS = re.compile(
    r"^(?:pg|lo|txid|current|inet|has|postgis|timescaledb|to)_|^(?:set|next|curr|last)val$"
    r"|^set_(?:config|limit|\w+_(?:interval|func|partitions))$"
    r"|^(?:add|alter|remove)_\w+_policy$|_(?:hyper|distributed_|reference_)table$|geometrycolumn$|^version$"
    rf"|_partitions_|^(?:copy_table|{_PARTMAN})$"
)
"""Functions of Postgres and Vertica that a script selects for their effect."""
TRIGGER_FUNCTIONS = frozenset({"moddatetime", "suppress_redundant_updates_trigger"})
IGNORES_ITS_ARGUMENTS = re.compile(
    r"^(?:dbms_output\.(?!get_line)|raise_application_error"
    r"|.*sp_\w+extendedproperty|partman\.run_maintenance)"
    r"|(?:^|\.)sp_(?:columns|tables|[pf]keys|statistics|datatype_info|spaceused|who2?|unprepare"
    r"|execute|cursor(?:close|execute|fetch|option|unprepare)"
    r"|reset_connection|describe_first_result_set|describe_undeclared_parameters)(?:_\d+)?$"
)
"""Procedures that keep no value of whatever they are given."""

_PROCEDURE = re.compile(
    r"""(?x) (?:^|\.) (?:
        sp_ (?: add | alter | attach | change | create | delete | detach | drop | set | update ) _?
          (?: alert | (?:app|srv)?role (?:member)? | category | (?:db|object)owner | device
            | diagram | distribut\w+ | extendedproperty | (?:database_)?firewall_rule
            | job (?:schedule|server|step)? | linkeds(?:erver|rvlogin) | login | \w+_agent
            | message | notification | operator | plan_guide | proxy | publication\w*
            | (?:push|pull)?subscription | schedule | server | session_context | stats
            | triggerorder | type | umpdevice | user | users_login ) $
      | sp_ (?: configure | (?:get|release)applock | help\w* | lock | recompile | send_dbmail
          | cycle_\w+ | refresh (?:view|sqlmodule|subscriptions) | (?:db|fulltext|xml|xtp)_\w+ ) $
      | xp_ | dbms_ | utl_ | system\$ | htp\. | raise_application_error )
    | ^ (?: sys | msdb | bq | (?:\w+\.)? system ) \. | ^ mysql\.rds_ """
)
"""Many people start their own procedures' names with `sp_`, so SQL Server's are spelled out."""
_COPIES_TABLES = re.compile(
    r"dbms_(?:datapump|redefinition|cloud|file_transfer|parallel_execute)\.|sp_add(?:merge)?article"
    r"|dbms_output\.get_line|dbms_pipe\.unpack|dbms_aq\.dequeue"
    r"|dbms_stats\.export|dbms_logmnr\.|rds_(?:start_replication|set_external)"
    r"|sp_cdc_enable_table|sp_msforeach|sp_execute_(?:external_script|remote)|rds_\w+_database"
    r"|system\.(?:add_files|create_changelog_view|migrate|register_table|snapshot)"
)


def is_procedure(key: str) -> bool:
    """One that reads nothing but its arguments."""
    return bool(_PROCEDURE.search(key)) and not _COPIES_TABLES.search(key)
