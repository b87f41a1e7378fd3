"""Checks that the referee installs and starts on each system and Python that the manual names.

Usage: check_wheels.py [PYPROJECT]
"""

import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path

from wheels import libraries, processor
from wheels.releases import Release, newest_releases, unpack
from wheels.targets import PYTHONS, SYSTEMS, System, Target

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
PURE_PYTHON_SOURCE = "srt"  # Vosk needs it. It has no wheel, and nothing to compile


def faults(dependencies: list[str], system: System) -> list[str]:
    releases, found = newest_releases(dependencies, system), []
    checked: set[str] = set()  # wheels, of which many serve every Python
    for target in (Target(system, python) for python in PYTHONS):
        fresh: list[Release] = []
        for release in releases:
            if release.name == PURE_PYTHON_SOURCE or not release.is_needed_on(target):
                continue
            if not (wheel := release.wheel_for(target)):
                found.append(f"{release} has no wheel for {target}")
            elif wheel not in checked and not wheel.endswith("-any.whl"):
                checked.add(wheel)
                fresh.append(release)
        with tempfile.TemporaryDirectory() as folder:
            unpack(fresh, target, Path(folder))
            found += libraries.faults(Path(folder), target)
    return found


def main(project: Path) -> int:
    dependencies = tomllib.loads(project.read_text("utf-8"))["project"]["dependencies"]
    try:
        with ThreadPoolExecutor() as pool:
            on_an_old_processor = pool.submit(processor.faults)
            by_system = pool.map(partial(faults, dependencies), SYSTEMS)
            found = [*chain(*by_system), *on_an_old_processor.result()]
    except subprocess.CalledProcessError:  # uv has printed why
        found = ["The dependencies could not be resolved."]
    count = len(PYTHONS) * len(SYSTEMS)
    print("\n".join(found) or f"All {count} targets have wheels, and all that those need.")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else PROJECT))
