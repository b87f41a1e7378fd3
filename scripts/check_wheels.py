"""Checks that `pip install` needs no compiler, on any system and Python that the manual names.

pip takes the newest release that has either a fitting wheel or source code, so it is not enough
that some older release has a wheel. For each system, uv chooses the newest releases for all Pythons
at once, and lists their wheels. Each release must have a wheel whose tags fit the target. That is a
little stricter than pip, which passes over a release that has no source code either.
"""

import subprocess
import sys
import tomllib
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

from packaging import tags
from packaging.markers import Marker
from packaging.requirements import Requirement
from packaging.utils import parse_wheel_filename

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
PYTHONS = ((3, 11), (3, 12), (3, 13), (3, 14))
OLDEST_MACOS, OLDEST_GLIBC_MINOR = (13, 0), 28
PURE_PYTHON_SOURCE = "srt"  # Vosk needs it. It has no wheel, and nothing to compile


@dataclass(frozen=True)
class System:
    name: str  # as in `platform.system()`
    sys_platform: str
    machine: str

    @property
    def markers(self) -> dict[str, str]:
        return {
            "os_name": "nt" if self.name == "Windows" else "posix",
            "platform_machine": self.machine,
            "platform_system": self.name,
            "sys_platform": self.sys_platform,
        }

    @property
    def platforms(self) -> list[str]:
        """The platform tags of the wheels that fit it."""
        if self.name == "Windows":
            return [f"win_{self.machine.lower()}"]
        if self.name == "Darwin":
            return list(tags.mac_platforms(OLDEST_MACOS, self.machine))
        versions = ["1", "2010", "2014", *(f"_2_{n}" for n in range(OLDEST_GLIBC_MINOR + 1))]
        return [f"manylinux{version}_{self.machine}" for version in versions]


SYSTEMS = (
    System("Windows", "win32", "AMD64"),
    System("Darwin", "darwin", "x86_64"),
    System("Darwin", "darwin", "arm64"),
    System("Linux", "linux", "x86_64"),
    System("Linux", "linux", "aarch64"),
)


def resolve(dependencies: Iterable[str], system: System) -> list[dict[str, Any]]:
    """The packages of a pylock.toml. Another system's limits would hold their versions back."""
    here = " and ".join(f"{name} == '{value}'" for name, value in system.markers.items())
    requirements = [Requirement(dependency) for dependency in dependencies]
    for one in requirements:
        one.marker = Marker(f"({one.marker}) and {here}" if one.marker else here)
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--universal", "--quiet"]
    command += ["--python-version", "{}.{}".format(*PYTHONS[0]), "--format", "pylock.toml"]
    lock = subprocess.check_output(
        [*command, "--system-certs"], input="\n".join(map(str, requirements)), text=True
    )
    return list(tomllib.loads(lock)["packages"])


def wheel_tags(package: dict[str, Any]) -> Iterator[tags.Tag]:
    for wheel in package.get("wheels", []):
        file = PurePosixPath(unquote(wheel.get("url") or wheel["path"]))
        yield from parse_wheel_filename(file.name)[3]


def faults(dependencies: list[str], system: System) -> list[str]:
    packages, found = resolve(dependencies, system), []
    for python in PYTHONS:
        version, abi = "{}.{}".format(*python), "cp{}{}".format(*python)
        markers = system.markers | {"python_version": version, "python_full_version": version}
        fitting = {
            *tags.cpython_tags(python, [abi], system.platforms),
            *tags.compatible_tags(python, abi, system.platforms),
        }
        found += [
            f"{package['name']} {package['version']} has no wheel for Python {version} "
            f"on {system.name} {system.machine}"
            for package in packages
            if package["name"] != PURE_PYTHON_SOURCE
            and Marker(package["marker"]).evaluate(markers)
            and fitting.isdisjoint(wheel_tags(package))
        ]
    return found


def main(project: Path) -> int:
    dependencies = tomllib.loads(project.read_text("utf-8"))["project"]["dependencies"]
    try:
        with ThreadPoolExecutor() as pool:
            found = list(chain(*pool.map(partial(faults, dependencies), SYSTEMS)))
    except subprocess.CalledProcessError:  # uv has printed why
        found = ["The dependencies could not be resolved."]
    print("\n".join(found) or f"All {len(PYTHONS) * len(SYSTEMS)} targets install from wheels.")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else PROJECT))
