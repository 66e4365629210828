"""dbt projects: `manifest.json` and `catalog.json`, or a checkout that was never compiled."""

from collections.abc import Iterator, Mapping, Sequence

from ...context import Context
from ...files.folders import Folder
from ...files.lenient import mapping
from ...files.sources import Document, Group, Unclaimed, Unrecognised
from ...registry import Stage
from .folders import PROJECT_FILE, is_dbt_folder, is_project, is_uncompiled, leave
from .outdated import CompiledProject, read_changes
from .pairing import is_catalog, is_manifest, pair

__all__ = ["STAGE", "claims", "group", "is_catalog", "is_manifest", "leave", "read"]

STAGE = Stage.DBT


def claims(source: Folder | Document | Unclaimed) -> bool:
    if isinstance(source, Folder):
        return is_dbt_folder(source)
    if isinstance(source, Unclaimed):
        if source.file.path.name == PROJECT_FILE:
            raise Unrecognised(f"{source.file.place}: a dbt project's settings. Load its folder")
        return False
    if is_manifest(source.value) or is_catalog(source.value):
        return True
    if "dbt_schema_version" in mapping(mapping(source.value).get("metadata")):
        raise Unrecognised(f"{source.place}: a dbt artifact without lineage. Load manifest.json")
    return False


def group(
    claimed: Mapping[str, Sequence[Folder | Document]],
) -> Iterator[tuple[str, Folder | CompiledProject | Group[Document]]]:
    sources = [(feed, source) for feed, listed in claimed.items() for source in listed]
    documents = [one for _, one in sources if isinstance(one, Document)]
    for feed, one in sources:
        if isinstance(one, Folder) and is_uncompiled(one):
            yield feed, one
        elif isinstance(one, Folder) and is_project(one):
            inside = (each.value for each in documents if each.path.is_relative_to(one.path))
            if manifests := [mapping(each) for each in inside if is_manifest(each)]:
                yield feed, CompiledProject(one.path, manifests)
    yield from pair([(feed, one) for feed, one in sources if isinstance(one, Document)])


def read(artifacts: Folder | CompiledProject | Group[Document], context: Context) -> None:
    """Read a checkout, a manifest, a catalog, or a pair of those two."""
    from .reader import read_checkout, read_project

    if isinstance(artifacts, Folder):
        read_checkout(artifacts.path, context)
        return
    if isinstance(artifacts, CompiledProject):
        read_changes(artifacts, context)
        return
    documents = [mapping(artifact.value) for artifact in artifacts.sources]
    if not documents:
        context.understood.append(artifacts.place)
        return
    manifest = next(filter(is_manifest, documents), {})
    read_project(manifest, next(filter(is_catalog, documents), {}), artifacts.place, context)
