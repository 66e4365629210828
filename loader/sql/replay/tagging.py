"""Plays the actions that set tags and take them off."""

from dyetrace.model import names
from dyetrace.model.facts import Ref, Tag, container_ended, tag_ended

from ..parse.words import split_last
from .actions import SetTag
from .catalog import TableVersion, path
from .order import precedes
from .state import Execution

_TAKEN_OFF = "another statement takes it off"


def take_over(run: Execution, table: TableVersion) -> None:
    """In a log, only the tags that come with a clone, a swap or a rename are still on its name."""
    if at := run.session.at:
        table.rebuilds.note_rebuild(run.step, at)
        table.tags = {which: tag._replace(at=at) for which, tag in table.tags.items()}


def set_tag(run: Execution, action: SetTag) -> None:
    qualifier, name = split_last(action.tag)
    if action.container:
        action = action._replace(table=_in_full(run, action.table))
    tag = Tag(
        run.catalog.platform,
        action.table,
        action.column,
        names.label(name),
        action.value,
        qualified=action.tag if qualifier else "",
        in_warehouse=True,
        container=action.container,
        removed=action.removed,
        at=run.session.at,
        scripted=True,
    )
    if action.container:
        tags, key = run.state.container_tags, (names.key(action.table), names.key(name))
        may_stay = action.removed and key in tags and (run.step.in_block or not run.session.at)
        tags[key] = tags[key]._replace(doubt=_TAKEN_OFF) if may_stay else tag
        run.state.container_taggers[key] = run.session.place
    else:
        table, key = run.table(action.table), (names.key(action.column), names.key(name))
        table.tags[key] = tag
        table.rebuilds.note_tag(key, run.step, run.session.at)


def _in_full(run: Execution, container: str) -> str:
    """A schema's bare name is that of one in the session's database."""
    database = run.session.search_path.database
    return f"{database}.{container}" if database and len(path(container)) == 1 else container


def end_container(run: Execution, name: str) -> None:
    """A file that only sets tags may run after this one, unless their numbers say otherwise."""
    tags, place, name = run.state.container_tags, run.session.place, _in_full(run, name)
    if run.session.at:
        tags[names.key(name), ""] = container_ended(Ref(run.catalog.platform, name), run.session.at)
    for key, tagger in run.state.container_taggers.items():
        if names.is_within(key[0], name) and (tagger == place or precedes(tagger, place)):
            tags[key] = tags[key]._replace(doubt=_TAKEN_OFF)


def drop_tags(run: Execution, action: SetTag) -> None:
    """One tag everywhere, or every tag at one place.

    A tag goes only where this surely runs later, since a source that lost it would hide its copies.
    """
    dropped = names.key(action.tag)
    if run.session.at and not action.table:
        ended = tag_ended(run.catalog.platform, action.tag, run.session.at)
        run.state.container_tags["", dropped] = ended
    for table in [run.table(action.table)] if action.table else run.catalog.tables:
        is_later = table.writers and run.lifecycle.comes_after(table)
        for (column, name), tag in table.tags.items():
            is_named = dropped in (name, *names.suffixes(names.key(tag.qualified or name)))
            if not (column == names.key(action.column) if action.table else is_named):
                continue
            if is_later and not action.is_implied:
                table.tags[column, name] = tag._replace(removed=True, at=run.session.at)
            elif is_later or action.table:
                table.tags[column, name] = tag._replace(doubt=_TAKEN_OFF)
