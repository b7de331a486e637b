"""Finds the native functions that C# sources import, as one platform's compiler sees them."""

import re
from collections.abc import Collection, Iterable, Iterator

_COMMENT = re.compile(r'("(?:[^"\\\n]|\\.)*")|//.*|/\*(?s:.*?)\*/')
_CONSTANT = re.compile(r'\bconst\s+string\s+(\w+)\s*=\s*("[^"]*"|[\w.]+)\s*;')
_IMPORT = re.compile(
    r'DllImport\s*\(\s*("[^"]*"|[\w.]+)([^\]]*)\][^;]*?\bextern\b[^(;]*?(\w+)\s*\('
)


def imports(sources: Iterable[str], symbols: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each library's name and function. A name that is no plain constant is left as written."""
    texts = [_preprocessed(source, symbols) for source in sources]
    shared = {name: v for text in texts for name, v in _CONSTANT.findall(text) if v[0] == '"'}
    by_class = {
        f"{owner}.{name}": value
        for text in texts
        for owner in re.findall(r"\bclass\s+(\w+)", text)
        for name, value in _CONSTANT.findall(text)
    }
    for text in texts:
        own = dict(_CONSTANT.findall(text))
        for library, options, function in _IMPORT.findall(text):
            for constants in (own, by_class, shared):
                library = constants.get(library, library)
            entry = re.search(r'EntryPoint\s*=\s*"(\w+)"', options)
            yield library.strip('"'), entry[1] if entry else function


def _preprocessed(source: str, symbols: Collection[str]) -> str:
    kept = []
    branches: list[list[bool]] = []  # for each open #if, the conditions so far
    for line in _COMMENT.sub(lambda found: found[1] or "", source).splitlines():
        directive = re.match(r"\s*#\s*(if|elif|else|endif)\b(.*)", line)
        if not directive:
            if all(each[-1] and not any(each[:-1]) for each in branches):
                kept.append(line)
        elif directive[1] == "if":
            branches.append([_is_true(directive[2], symbols)])
        elif branches and directive[1] == "endif":
            branches.pop()
        elif branches:
            branches[-1].append(directive[1] == "else" or _is_true(directive[2], symbols))
    return "\n".join(kept)


def _is_true(condition: str, symbols: Collection[str]) -> bool:
    text = re.sub(r"\w+", lambda name: "01"[name[0] in {*symbols, "true"}], condition)
    text = re.sub(r"\s", "", text)

    def value(flat: str) -> str:
        flat = flat.replace("!!", "").replace("!0", "1").replace("!1", "0")
        return "01"[any("0" not in part for part in flat.split("||"))]

    while (inner := re.sub(r"\(([^()]*)\)", lambda group: value(group[1]), text)) != text:
        text = inner
    return value(text) == "1"
