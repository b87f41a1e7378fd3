"""Lints and type-checks each JavaScript file, but for those that predate these checks.

Usage: check_javascript.py [FOLDER]. It needs `npm install` in scripts/javascript.
"""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TOOLS = ROOT / "scripts/javascript"
# Nothing is ever added to this.
UNCHECKED = {
    f"referee/console/static/{name}.js"
    for name in """
        app between board choices corrections devices dom ending home invite layout main phone play
        practice practice_motion practice_setup practice_sheets practice_voice rule_editor rules
        seating setup timeline widgets
    """.split()
}
TSC_OPTIONS = "--allowJs --checkJs --noEmit --strict --target es2023 --module es2022 --pretty false"


def checked_files(root: Path) -> list[str]:
    """Those that git has, or would add."""
    command = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "*.js", "*.mjs"]
    listed = subprocess.check_output(command, cwd=root, text=True).splitlines()
    return [file for file in listed if file not in UNCHECKED and (root / file).exists()]


def type_errors(root: Path, files: list[str]) -> list[str]:
    """tsc follows imports into the older files, so its errors there are left out."""
    command = [str(TOOLS / "node_modules/.bin/tsc"), *TSC_OPTIONS.split(), *files]
    done = subprocess.run(command, cwd=root, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode and not done.stdout:
        return ["tsc did not run."]
    errors = re.split(r"\n(?=\S)", done.stdout.strip())
    return [error for error in errors if error and error.partition("(")[0] not in UNCHECKED]


def main(root: Path) -> int:
    files = checked_files(root)
    biome = [str(TOOLS / "node_modules/.bin/biome"), "check", "--error-on-warnings"]
    linting = subprocess.run([*biome, "--config-path", str(TOOLS), *files], cwd=root, check=False)
    errors = type_errors(root, files)
    print("\n".join(errors) or f"No type errors in {len(files)} JavaScript files.")
    return int(bool(linting.returncode or errors))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else ROOT))
