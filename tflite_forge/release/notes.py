"""A release's notes: its sizes, ops and exports beside those of the one before."""

from collections import Counter

from tflite_forge import templating
from tflite_forge.release.manifest import Manifest

NOTES_NAME = "NOTES.md"


def release_notes(release: Manifest) -> str:
    before = release.previous or release
    old = {f"{each.target} {each.component}": each for each in before.libraries}
    new = {f"{each.target} {each.component}": each for each in release.libraries}
    changes = _changes("Ops", before.ops, release.ops) | _changes("Libraries", [*old], [*new])
    for name in sorted(old.keys() & new.keys()):
        changes |= _changes(f"Exports of {name}", old[name].exports, new[name].exports)
    runs = {target: Counter(results) for target, results in release.runs.items()}
    return templating.render(
        "release/notes.md.j2", release=release, old=old, new=new, changes=changes, runs=runs
    )


def _changes(what: str, old: list[str], new: list[str]) -> dict[str, list[str]]:
    both = {"removed": set(old) - set(new), "added": set(new) - set(old)}
    return {f"{what} {how}": sorted(names) for how, names in both.items() if names}
