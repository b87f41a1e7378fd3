"""What a wheel's native code needs that neither the wheel nor a freshly installed system has."""

import re
from collections.abc import Callable, Iterator
from importlib import metadata
from pathlib import Path, PurePosixPath

import lief

from referee.libraries import LINUX_PACKAGES
from wheels.targets import OLDEST_GLIBC_MINOR, OLDEST_MACOS, Target

lief.logging.disable()

_WINDOWS_DLLS = (
    "advapi32|avicap32|avrt|bcrypt|bcryptprimitives|comdlg32|crypt32|d3d11|dbghelp|dxgi|gdi32"
    "|iphlpapi|kernel32|msimg32|msvcrt|ncrypt|ntdll|ole32|oleaut32|pdh|powrprof|psapi|secur32"
    "|setupapi|shell32|shlwapi|user32|winmm|ws2_32|api-ms-win-.*"
    r"|python3\d*|vcruntime140|vcruntime140_1"  # which come with Python
)
_PART_OF_THE_SYSTEM = {
    "Windows": rf"({_WINDOWS_DLLS})\.dll",
    "Darwin": r"/system/library/.*|/usr/lib/.*",
    "Linux": r"(ld-linux.*|lib(c|dl|gcc_s|m|mvec|pthread|rt|stdc\+\+|util|z))\.so\.\d+",
}
# Needs that are known, by the wheel that has them. See referee/libraries.py for each remedy.
_KNOWN = {
    "Windows": {  # only Windows N lacks these
        "opencv-python": {"mf.dll", "mfplat.dll", "mfreadwrite.dll"},
        "cv2-enumerate-cameras": {"mf.dll", "mfplat.dll"},
    },
    "Darwin": {},
    "Linux": {
        # The rest are for OpenCV's windows, which are never opened.
        "opencv-python": {
            *LINUX_PACKAGES,
            "libICE.so.6",
            "libSM.so.6",
            "libX11.so.6",
            "libXext.so.6",
        },
        "vosk": {*LINUX_PACKAGES},
    },
}
_IS_NATIVE: dict[str, Callable[[Path], bool]] = {
    "Windows": lief.is_pe,
    "Darwin": lief.is_macho,
    "Linux": lief.is_elf,
}


def faults(folder: Path, target: Target) -> list[str]:
    """For each wheel that is unpacked in the folder."""
    found = []
    for wheel in metadata.distributions(path=[str(folder)]):
        name = re.sub("[_.]", "-", wheel.name.lower())
        known = {one.lower() for one in _KNOWN[target.system.name].get(name, ())}
        files = [folder / file for file in wheel.files or ()]
        if needs := {need for need in _needs(files, target) if need.lower() not in known}:
            found.append(f"{name} {wheel.version} needs {', '.join(sorted(needs))}, for {target}")
    return found


def _needs(files: list[Path], target: Target) -> Iterator[str]:
    system, shipped = target.system.name, {file.name.lower() for file in files}
    for file in files:
        # Some wheels hold libraries for other systems too.
        if not (file.is_file() and _IS_NATIVE[system](file)):
            continue
        for library in _libraries_of(file, target):
            is_shipped = PurePosixPath(library).name.lower() in shipped
            if not (is_shipped or re.fullmatch(_PART_OF_THE_SYSTEM[system], library.lower())):
                yield library


def _libraries_of(file: Path, target: Target) -> Iterator[str]:
    """Those that it loads, and the system's version if it is newer than the wheel's tag says."""
    if target.system.name == "Windows" and (dll := lief.PE.parse(file)):
        yield from (str(one.name) for one in dll.imports)
    elif target.system.name == "Linux" and (elf := lief.ELF.parse(file)):
        yield from map(str, elf.libraries)
        for needed in elf.symbols_version_requirement:
            for version in needed.get_auxiliary_symbols():
                glibc = re.match(r"GLIBC_2\.(\d+)", str(version.name))
                if glibc and int(glibc[1]) > OLDEST_GLIBC_MINOR:
                    yield glibc[0]
    elif target.system.name == "Darwin" and (fat := lief.MachO.parse(file)):
        for binary in fat:
            own_name = lief.MachO.LoadCommand.TYPE.ID_DYLIB
            yield from (one.name for one in binary.libraries if one.command != own_name)
            if (build := binary.build_version) and tuple(build.minos[:2]) > OLDEST_MACOS:
                yield "macOS {}.{}".format(*build.minos)
