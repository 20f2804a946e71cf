"""Checks that each folder includes only the folders and libraries that docs/architecture.md allows it."""

import re
import sys
from pathlib import Path

ORDER = ["core", "input", "kernels", "nimber", "field", "algebra", "models", "ordinals", "expression"]
ALLOWED: dict[str, set[str]] = {folder: set(ORDER[: i + 1]) for i, folder in enumerate(ORDER)}
ALLOWED |= {"verify": {*ORDER, "verify"}, "tables": {*ORDER, "tables"}, "games": {"core", "input", "nimber", "games"}}
ALLOWED |= {"cli": {*ALLOWED, "cli"}, "python": {*ALLOWED, "nimbers", "python"}}
PROGRAM_ONLY = re.compile(r"CLI/|fmt/|nlohmann/|png\.h|histedit\.h|editline/")


def faults_in(root: Path, path: Path) -> list[str]:
    parts = path.relative_to(root).parts
    public = parts[0] == "include"
    folder = parts[2 if public else 1].removesuffix(".hpp")
    if public and folder in ("nimbers", "fmt", "eigen"):  # The whole library, and the headers that users opt in to.
        return []
    if folder not in ALLOWED:
        return [f"{path}: {folder} is not a known folder"]
    faults = []
    for bracket, target in re.findall(r'^\s*#\s*include\s*([<"])([^>"]+)', path.read_text(encoding="utf-8"), re.M):
        ours = bracket == '"' or target.startswith("nimbers/")
        if ours and target.removeprefix("nimbers/").split("/")[0].removesuffix(".hpp") not in ALLOWED[folder]:
            faults.append(f"{path}: {folder} may not include {target}")
        elif public and bracket == '"':
            faults.append(f"{path}: a public header may not include the private {target}")
        elif folder != "cli" and PROGRAM_ONLY.match(target):
            faults.append(f"{path}: only the program may include {target}")
    return faults


if __name__ == "__main__":
    tree = Path(sys.argv[1])
    sources = [path for top in ("include", "src") for path in (tree / top).rglob("*.[ch]pp")]
    found = [fault for source in sources for fault in faults_in(tree, source)]
    print("\n".join([*found, f"{len(sources)} files, {len(found)} faults"]))
    sys.exit(1 if found or not sources else 0)
