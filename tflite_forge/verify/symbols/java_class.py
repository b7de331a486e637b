"""Reads what a Java class file defines and refers to."""

import io
import re
import struct
from dataclasses import dataclass

_UTF8, _LONG, _DOUBLE, _CLASS, _NAME_AND_TYPE = 1, 5, 6, 7, 12
_CONSTANT_SIZES = {
    3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4,
    19: 2, 20: 2,
}  # fmt: skip
_NATIVE = 0x100
_JNI_ESCAPES = {"/": "_", "_": "_1", ";": "_2", "[": "_3"}


@dataclass(frozen=True)
class NativeMethod:
    owner: str
    name: str
    descriptor: str

    @property
    def symbols(self) -> tuple[str, str]:
        """The two names that a JVM looks for: without the argument types, then with them."""
        short = f"{jni_prefix(self.owner)}{_mangle(self.name)}"
        return short, f"{short}__{_mangle(self.descriptor[1:].partition(')')[0])}"


@dataclass(frozen=True)
class JavaClass:
    name: str  # with slashes
    references: frozenset[str]
    native_methods: tuple[NativeMethod, ...]


def jni_prefix(class_name: str) -> str:
    return f"Java_{_mangle(class_name)}_"


def _mangle(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9]", lambda m: _JNI_ESCAPES.get(m[0], f"_0{ord(m[0]):04x}"), text)


def read_classes(entries: dict[str, bytes]) -> list[JavaClass]:
    """Raises ValueError for a damaged class."""
    classes = []
    for name, data in entries.items():
        if name.endswith(".class") and not name.startswith("META-INF/"):
            try:
                classes.append(_read_class(io.BytesIO(data)))
            except (struct.error, KeyError) as error:
                raise ValueError(f"{name} is damaged") from error
    return classes


def _read_class(stream: io.BytesIO) -> JavaClass:
    def number(code: str = "H") -> int:
        return int(struct.unpack(f">{code}", stream.read(struct.calcsize(f">{code}")))[0])

    stream.read(8)
    texts: dict[int, str] = {}
    classes: dict[int, int] = {}
    descriptors = []
    slots = iter(range(1, number()))
    for slot in slots:
        tag = number("B")
        body = stream.read(number() if tag == _UTF8 else _CONSTANT_SIZES[tag])
        if tag == _UTF8:
            texts[slot] = body.decode(errors="replace")
        elif tag == _CLASS:
            classes[slot] = int.from_bytes(body)
        elif tag == _NAME_AND_TYPE:
            descriptors.append(int.from_bytes(body[2:]))
        elif tag in (_LONG, _DOUBLE):
            next(slots, None)

    number()
    own_name = texts[classes[number()]]
    number()
    stream.read(2 * number())
    natives = []
    for _fields_then_methods in range(2):
        for _ in range(number()):
            access, name, descriptor = number(), number(), number()
            descriptors.append(descriptor)
            if access & _NATIVE:
                natives.append(NativeMethod(own_name, texts[name], texts[descriptor]))
            for _attribute in range(number()):
                number()
                stream.read(number("I"))

    named = [texts[slot] for slot in classes.values()]
    typed = [texts[slot] for slot in descriptors] + [name for name in named if name.startswith("[")]
    references = {name for name in named if not name.startswith("[")}
    references.update(name for text in typed for name in re.findall(r"L([^;]+);", text))
    return JavaClass(own_name, frozenset(references), tuple(natives))
