"""The files and the settings of a project, and of each package installed in it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from dyetrace.model.errors import InputError

from ....files.folders import walk
from ....files.lenient import Json, mapping
from ....files.yaml_documents import parse_yaml
from ..ignored import ignored_in

PROJECT_FILE = "dbt_project.yml"

_FOLDERS = {
    "model": (("model-paths", "source-paths"), ["models"]),
    "seed": (("seed-paths", "data-paths"), ["seeds", "data"]),
    "snapshot": (("snapshot-paths",), ["snapshots"]),
    "test": (("test-paths",), ["tests"]),
    "macro": (("macro-paths",), ["macros"]),
    "function": (("function-paths",), ["functions"]),
}
_MAPPINGS = {"meta", "labels", "databricks_tags", "column_types", "latest_version_pointer"}
_LISTS = {"tags", "pre_hook", "post_hook"}


class DbtPackage:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.settings = read_yaml(folder / PROJECT_FILE)
        self.name = str(self.settings.get("name") or folder.resolve().name)
        self.ignored = ignored_in(folder)

    def installed(self) -> list["DbtPackage"]:
        homes = {str(self.settings.get("packages-install-path") or "dbt_packages"), "dbt_modules"}
        found = (path for home in homes for path in (self.folder / home).glob(f"*/{PROJECT_FILE}"))
        return [DbtPackage(path.parent) for path in sorted(found)]

    def required(self) -> set[str]:
        """The names of the hub's packages that it lists."""
        paths = (self.folder / name for name in ("packages.yml", "dependencies.yml"))
        lists = (as_list(read_yaml(path).get("packages")) for path in paths if path.is_file())
        named = (mapping(entry).get("package") for entries in lists for entry in entries)
        return {str(name).rpartition("/")[2] for name in named if name}

    def files(self, role: str, *suffixes: str) -> Iterator[tuple[Path, tuple[str, ...]]]:
        """Each file of one role, with the folders that lead to it from that role's own."""
        keys, default = _FOLDERS[role]
        for name in as_list(next(filter(None, map(self.settings.get, keys)), default)):
            top = self.folder / str(name)
            for path in walk(top, lambda folder: folder.names) if top.is_dir() else ():
                if isinstance(path, Path) and path.suffix.lower() in suffixes:
                    yield path, path.relative_to(top).parts[:-1]

    def yaml_files(self) -> list[Path]:
        found = (path for role in _FOLDERS for path, _ in self.files(role, ".yml", ".yaml"))
        return [path for path in dict.fromkeys(found) if path.name != PROJECT_FILE]

    def configs(self, role: str, path: Sequence[str]) -> Iterator[Json]:
        """What `dbt_project.yml` sets for a node, widest first. `path` starts with its package."""
        level = mapping(self.settings.get(f"{role}s") or self.settings.get(f"data_{role}s"))
        for step in (*path, ""):
            yield {
                key.removeprefix("+").strip(): value
                for key, value in level.items()
                if key.startswith("+") or key in _MAPPINGS or not isinstance(value, dict)
            }
            level = mapping(level.get(step))

    def variables(self, package: str) -> Json:
        """Those that it sets for the models of a package."""
        given = mapping(self.settings.get("vars"))
        if (self.folder / "vars.yml").is_file():
            given = given | mapping(read_yaml(self.folder / "vars.yml").get("vars"))
        return given | mapping(given.get(package))

    def target(self) -> Json:
        """The production target in a `profiles.yml` beside the project, or else the default one."""
        paths = (
            self.folder / home / "profiles.yml" for home in ("", "profile", "profiles", ".dbt")
        )
        profiles = next((read_yaml(path) for path in paths if path.is_file()), {})
        profile = mapping(profiles.get(str(self.settings.get("profile"))))
        outputs = mapping(profile.get("outputs"))
        choices = ("prod", "production", str(profile.get("target")), *outputs)
        return next(({**mapping(outputs[n]), "name": n} for n in choices if n in outputs), {})


def merged_config(*layers: Mapping[str, Any]) -> Json:
    """Later layers win, but tags, hooks and `meta` add up."""
    config: Json = {}
    for layer in layers:
        for name, value in layer.items():
            key = name.replace("-", "_")
            if key in _LISTS:
                known = config.get(key, [])
                value = [*known, *(one for one in as_list(value) if one not in known)]
            elif key == "meta":
                value = mapping(config.get(key)) | mapping(value)
            config[key] = value
    return config


def as_list(value: object) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [] if value is None else [value]


def read_yaml(path: Path) -> Json:
    """A file that cannot be read may hold tags: refuse it."""
    document = parse_yaml(path)
    if not isinstance(document, dict | None):
        raise InputError(f"{path}: dbt expects a mapping here, such as `models:` or `name:`")
    return document or {}
