"""Finds the files that some code needs, by following references as a linker's GC does."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from scripts.indexing.object_file import ObjectFile


@dataclass
class Reach:
    sections: dict[str, set[int]] = field(default_factory=dict)
    unresolved: set[str] = field(default_factory=set)


class LinkGraph:
    def __init__(
        self,
        objects: Mapping[str, ObjectFile],
        companions: Mapping[str, Sequence[str]],
        has_kernels: set[str],
    ) -> None:
        self._objects = objects
        self._companions = companions
        self._definitions: dict[str, tuple[str, int]] = {}
        # Later entries win. A weak symbol in a file with kernels may vanish with those kernels.
        for file in sorted(objects, key=lambda file: (file not in has_kernels, file)):
            self._definitions |= {name: (file, at) for name, at in objects[file].weak.items()}
        for file in sorted(objects):
            self._definitions |= {name: (file, at) for name, at in objects[file].strong.items()}

    def defining(self, symbol: str) -> str:
        return self._definitions[symbol][0]

    def reach(self, roots: Iterable[str], beyond: Reach | None = None) -> Reach:
        """What the roots' constructors and public functions need, apart from `beyond`."""
        known = beyond.sections if beyond else {}
        found = Reach()
        pending: list[tuple[str, int]] = []

        def enter(file: str) -> set[int]:
            if file not in found.sections:
                found.sections[file] = set(known.get(file, ()))
                pending.extend((file, section) for section in self._objects[file].constructors)
                for companion in self._companions.get(file, ()):
                    enter(companion)
            return found.sections[file]

        for root in roots:
            enter(root)
            pending.extend((root, section) for section in self._objects[root].strong.values())
        while pending:
            file, section = pending.pop()
            if section in (visited := enter(file)):
                continue
            visited.add(section)
            for target in self._objects[file].references.get(section, ()):
                if isinstance(target, int):
                    pending.append((file, target))
                elif target in self._definitions:
                    pending.append(self._definitions[target])
                else:
                    found.unresolved.add(target)
        return found
