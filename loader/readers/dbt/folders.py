"""Which entries of a dbt project, or of its target folder, are dbt's own."""

from fnmatch import fnmatch
from pathlib import Path

from ...files.folders import Folder
from ...files.text import decode, read_bytes

PROJECT_FILE = "dbt_project.yml"
_DBT_PROJECT = (
    *("models", "seeds", "snapshots", "macros", "analyses", "analysis", "tests", "functions"),
    *("dbt_packages", "dbt_internal_packages", "dbt_modules", "integration_tests", "logs"),
    *("*.yml", "*.yaml", "*.md"),
)
_DBT_TARGET = (
    *("compiled", "run", "generic_tests", "run_results.json", "sources.json", "perf_info.json"),
    *("semantic_manifest.json", "graph_summary.json", "*.gpickle", "*.msgpack", "*index.html"),
)


def is_dbt_folder(folder: Folder) -> bool:
    return is_project(folder) or _is_dbt_target(folder.path, folder.names)


def is_project(folder: Folder) -> bool:
    return PROJECT_FILE in folder.names


def is_uncompiled(folder: Folder) -> bool:
    return is_project(folder) and not _has_manifest(folder.path)


def leave(folder: Folder) -> list[str]:
    """The artifacts, and whatever else the user keeps there, such as a table of tags."""
    own: list[str] = []
    if is_project(folder):
        own += [*_DBT_PROJECT, *_configured_folders(folder.path / PROJECT_FILE)]
    if _is_dbt_target(folder.path, folder.names):
        own += _DBT_TARGET
    return [name for name in folder.names if not any(fnmatch(name, pattern) for pattern in own)]


def _is_dbt_target(folder: Path, names: list[str]) -> bool:
    if folder.name == "target" and (folder.parent / PROJECT_FILE).exists():
        return True
    artifacts = [folder / name for name in ("run_results.json", "manifest.json") if name in names]
    return any(p.is_file() and b"dbt_schema_version" in read_bytes(p, str(p)) for p in artifacts)


def _has_manifest(project: Path) -> bool:
    return any(any(project.glob(f"{depth}manifest.json*")) for depth in ("", "*/", "*/*/"))


def _configured_folders(project_file: Path) -> list[str]:
    """Where a project keeps its models, seeds and the like, if not in the usual folders."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    place = str(project_file)
    try:
        settings = YAML(typ="base").load(decode(read_bytes(project_file, place), place))
    except (YAMLError, RecursionError):
        return []  # it may hold Jinja, and the manifest is read without it
    if not isinstance(settings, dict):
        return []
    listed = [
        v for key, v in settings.items() if str(key).endswith("-paths") and isinstance(v, list)
    ]
    return [
        Path(path).parts[0]
        for v in listed
        for path in v
        if isinstance(path, str) and Path(path).parts
    ]
