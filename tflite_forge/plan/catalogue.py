"""The native libraries that we can build, from data/libraries/."""

from functools import cache
from typing import Literal

import msgspec

from tflite_forge import bundled_data

# Files are named "<source>/<path>". These sources are not downloads.
NATIVE_SOURCE = "native"
PROTO_SOURCE = "protos"
FLATBUFFER_SOURCE = "schemas"
JDK_SOURCE = "jdk"
# A part of TensorFlow's source whose files name each other from this folder.
XLA_FOLDER = "third_party/xla"


class Library(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    source: str
    # Built whole for this component or program, on targets with every tag in `when`. Without
    # one, a file is built only if the index says that something needs it.
    component: str | None = None
    when: tuple[str, ...] = ()
    always_link: bool = False  # it has exports or static constructors that nothing refers to
    indexed: bool = False  # a component's library that needs files of on-demand libraries
    links: tuple[str, ...] = ()  # how the on-demand files that it needs start, if not indexed
    # The component "port" is built only where one of these on-demand files is.
    replaces: tuple[str, ...] = ()
    supports: tuple[str, ...] = ()
    role: Literal["kernels", "op_defs", "builtins"] | None = None

    # For this library, and for those that use it.
    uses: tuple[str, ...] = ()
    includes: tuple[str, ...] = ()
    defines: tuple[str, ...] = ()

    # For this library alone.
    private_includes: tuple[str, ...] = ()
    copts: tuple[str, ...] = ()
    elf_copts: tuple[str, ...] = ()
    optimize: Literal["size", "speed"] = "size"
    language: Literal["c++"] | None = None  # for C++ in files named .c
    precompiled: str | None = None  # the library whose `header` every C++ file starts with
    header: str | None = None  # under native/; precompiled once, with this library's flags
    optional_ops: tuple[str, ...] = ()  # builtin ops whose code it drops if no model has them
    # Words in the names of XNNPACK's microkernels, each with the tensor types that call for them.
    optional_microkernels: dict[str, tuple[str, ...]] = {}
    typed: tuple[str, ...] = ()  # stems of the files that drop the types which no model has
    hot: tuple[str, ...] = ()  # small files that every op calls, which get -Os for its inlining
    unity: bool = False  # compile all files as one
    clashing_names: tuple[str, ...] = ()  # static functions that several of those files define

    # Read by scripts/regenerate_index.py, which stores the resulting list in the index.
    files: tuple[str, ...] = ()  # globs, with {a,b}
    filegroups: tuple[str, ...] = ()  # labels in upstream's BUILD files
    cmake_lists: tuple[str, ...] = ()  # files that set a PROD_* list
    exclude: tuple[str, ...] = ()
    companions: dict[str, tuple[str, ...]] = {}  # files needed for their static constructors
    # The function and version of each custom op that upstream's op resolvers do not register.
    custom_ops: dict[str, tuple[str, int]] = {}

    @property
    def in_index(self) -> bool:
        return self.component is None or self.indexed

    def is_typed(self, file: str) -> bool:
        return any(file.endswith(f"/kernels/{stem}.cc") for stem in self.typed)

    @property
    def registers(self) -> bool:
        """Whether its files need to be told which of their registrations to keep."""
        return self.role in ("kernels", "op_defs")


@cache
def libraries() -> dict[str, Library]:
    merged: dict[str, Library] = {}
    for path in sorted((bundled_data.DATA / "libraries").glob("*.yaml")):
        merged |= bundled_data.load(f"libraries/{path.name}", dict[str, Library])
    return merged


@cache
def used_by(name: str) -> tuple[str, ...]:
    """A library's name, then that of each one whose headers it can see."""
    names = [name]
    for user in names:
        names.extend(used for used in libraries()[user].uses if used not in names)
    return tuple(names)


@cache
def with_used(name: str) -> tuple[Library, ...]:
    return tuple(libraries()[each] for each in used_by(name))


def split_file(file: str) -> tuple[str, str]:
    source, _, path = file.partition("/")
    return source, path
