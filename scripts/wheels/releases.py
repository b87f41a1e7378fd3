"""The releases that pip would install, and their wheels.

pip takes the newest release that has either a fitting wheel or source code, so it is not enough
that some older release has a wheel. For each system, uv chooses the newest releases for all Pythons
at once, and lists their wheels. That is a little stricter than pip, which passes over a release
that has no source code either.
"""

import subprocess
import sys
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from packaging.markers import Marker
from packaging.requirements import Requirement
from packaging.utils import parse_wheel_filename

from wheels.targets import PYTHONS, System, Target


@dataclass(frozen=True)
class Release:
    name: str
    version: str
    marker: Marker
    wheels: list[str]  # their files' names

    def __str__(self) -> str:
        return f"{self.name} {self.version}"

    def is_needed_on(self, target: Target) -> bool:
        return self.marker.evaluate(target.markers)

    def wheel_for(self, target: Target) -> str | None:
        by_tag = {tag: wheel for wheel in self.wheels for tag in parse_wheel_filename(wheel)[3]}
        return next((by_tag[tag] for tag in target.tags if tag in by_tag), None)


def newest_releases(dependencies: Iterable[str], system: System) -> list[Release]:
    """For one system, since another's limits would hold their versions back."""
    here = " and ".join(f"{name} == '{value}'" for name, value in system.markers.items())
    requirements = [Requirement(dependency) for dependency in dependencies]
    for one in requirements:
        one.marker = Marker(f"({one.marker}) and {here}" if one.marker else here)
    oldest_python = ["--python-version", Target(system, PYTHONS[0]).version]
    arguments = ["compile", "-", "--universal", "--format", "pylock.toml", *oldest_python]
    releases = []
    for package in tomllib.loads(_uv_pip(arguments, requirements))["packages"]:
        places = [unquote(one.get("url") or one["path"]) for one in package.get("wheels", [])]
        wheels = [PurePosixPath(place).name for place in places]
        marker = Marker(package["marker"])
        releases.append(Release(package["name"], package["version"], marker, wheels))
    return releases


def unpack(releases: list[Release], target: Target, folder: Path) -> None:
    if releases:
        where = ["--python-platform", target.system.triple, "--python-version", target.version]
        arguments = ["install", "-r", "-", "--no-deps", "--no-build", "--target", str(folder)]
        _uv_pip(arguments + where, [f"{one.name}=={one.version}" for one in releases])


def _uv_pip(arguments: list[str], requirements: Iterable[object]) -> str:
    command = [sys.executable, "-m", "uv", "pip", *arguments, "--quiet", "--system-certs"]
    return subprocess.check_output(command, input="\n".join(map(str, requirements)), text=True)
