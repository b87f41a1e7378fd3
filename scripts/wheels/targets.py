"""The systems and Pythons that the manual names."""

from dataclasses import dataclass
from functools import cached_property

from packaging import tags

PYTHONS = ((3, 11), (3, 12), (3, 13), (3, 14))
OLDEST_MACOS, OLDEST_GLIBC_MINOR = (13, 0), 28


@dataclass(frozen=True)
class System:
    name: str  # as in `platform.system()`
    sys_platform: str
    machine: str
    triple: str  # as uv names it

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
        return [f"manylinux{version}_{self.machine}" for version in reversed(versions)]


SYSTEMS = (
    System("Windows", "win32", "AMD64", "x86_64-pc-windows-msvc"),
    System("Darwin", "darwin", "x86_64", "x86_64-apple-darwin"),
    System("Darwin", "darwin", "arm64", "aarch64-apple-darwin"),
    System("Linux", "linux", "x86_64", f"x86_64-manylinux_2_{OLDEST_GLIBC_MINOR}"),
    System("Linux", "linux", "aarch64", f"aarch64-manylinux_2_{OLDEST_GLIBC_MINOR}"),
)


@dataclass(frozen=True)
class Target:
    system: System
    python: tuple[int, int]

    def __str__(self) -> str:
        return f"Python {self.version} on {self.system.name} {self.system.machine}"

    @property
    def version(self) -> str:
        return "{}.{}".format(*self.python)

    @property
    def markers(self) -> dict[str, str]:
        versions = dict.fromkeys(("python_version", "python_full_version"), self.version)
        return self.system.markers | versions

    @cached_property
    def tags(self) -> list[tags.Tag]:
        """Of the wheels that fit it, the best first."""
        abi, platforms = "cp{}{}".format(*self.python), self.system.platforms
        return [
            *tags.cpython_tags(self.python, [abi], platforms),
            *tags.compatible_tags(self.python, abi, platforms),
        ]
