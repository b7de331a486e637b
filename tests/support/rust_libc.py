"""Reads what the Rust libc crate says about Android, as C."""

import re
from functools import cache

from tflite_forge.fetch.sources import fetch_source

PRIMITIVES = {
    "i8": "signed char", "u8": "unsigned char", "i16": "short", "u16": "unsigned short",
    "i32": "int", "u32": "unsigned", "i64": "long", "u64": "unsigned long", "isize": "long",
    "usize": "unsigned long", "f32": "float", "f64": "double", "bool": "_Bool",
}  # fmt: skip


def _closing(text, start):
    """The position after the bracket that closes the one at `start`."""
    depth = 0
    for bracket in re.compile(r"[(\[{]|[)\]}]").finditer(text, start):
        depth += 1 if bracket[0] in "([{" else -1
        if depth == 0:
            return bracket.end()
    raise ValueError("unbalanced")


def split_at_commas(text):
    parts, depth = [""], 0
    for letter in text.replace("->", "→"):
        depth += (letter in "([<") - (letter in ")]>")
        if letter == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts if part.strip()]


class RustLibc:
    def __init__(self, arch):
        self._config = {
            "target_os": "android",
            "target_arch": arch,
            "target_pointer_width": "64",
            "target_endian": "little",
        }
        folders = ["", "linux_like", "linux_like/android", "linux_like/android/b64"]
        root = fetch_source("rust-libc") / "src/unix"
        text = "".join(
            (root / f / "mod.rs").read_text() for f in [*folders, f"{folders[-1]}/{arch}"]
        )
        text = self._configured(re.sub(r"//.*|\b(crate|core::mem|mem)::", "", text))
        self.aliases = dict(re.findall(r"pub type (\w+) = ([^;]+);", text))
        self.constants = {
            name: (kind, value)
            for name, kind, value in re.findall(r"\bconst (\w+): ([^=]+?) =\s*([^;{]+);", text)
        }
        self.structs = {
            name: [
                (
                    field.startswith("pub "),
                    *(part.strip() for part in field.removeprefix("pub ").split(":", 1)),
                )
                for field in split_at_commas(re.sub(r"#\[[^\]]*\]", "", body))
            ]
            for name, body in re.findall(r"pub struct (\w+) \{([^{}]*)\}", text)
        }
        self.functions = {}
        for start in re.finditer(r"pub fn (\w+)\s*\(", text):
            end = _closing(text, start.end() - 1)
            if result := re.compile(r"\s*(?:->\s*([^;{]+))?;").match(text, end):
                parameters = split_at_commas(text[start.end() : end - 1])
                self.functions[start[1]] = (
                    (result[1] or "!").strip(),
                    [each.split(":", 1)[-1].strip() for each in parameters],
                )

    def _holds(self, condition):
        condition = condition.strip()
        if call := re.fullmatch(r"(?s)(any|all|not|cfg)\((.*)\)", condition):
            results = [self._holds(part) for part in split_at_commas(call[2])]
            return {"any": any(results), "not": not any(results)}.get(call[1], all(results))
        key, _, value = condition.partition("=")
        return self._config.get(key.strip()) == value.strip(' "')

    def _configured(self, text):
        """Keeps what applies to Android, of each cfg_if! and each item under #[cfg]."""
        while (start := text.rfind("cfg_if! {")) >= 0:
            end = _closing(text, text.index("{", start))
            rest, chosen = text[text.index("{", start) + 1 : end - 1], ""
            while branch := re.match(r"(?s)\s*(?:else\s*)?(?:if\s*#\[(.*?)\]\s*)?\{", rest):
                close = _closing(rest, branch.end() - 1)
                if branch[1] is None or self._holds(branch[1]):
                    chosen = rest[branch.end() : close - 1]
                    break
                rest = rest[close:]
            text = text[:start] + chosen + text[end:]
        while (start := text.rfind("#[cfg(")) >= 0:
            end = _closing(text, start + 1)
            if not self._holds(text[start + 2 : end - 1]):
                while (stop := re.compile(r"[,;(\[{]").search(text, end))[0] in "([":
                    end = _closing(text, stop.start())
                end = _closing(text, stop.start()) if stop[0] == "{" else stop.end()
            text = text[:start] + text[end:]
        return text

    def value(self, expression):
        """Raises if the expression is more than integer arithmetic."""
        expression = re.sub(r"\bas (\*(mut|const) )?\w+", "", expression).replace("!", "~")
        expression = re.sub(r"(?<=[0-9a-fA-F])_?[iu](8|16|32|64|size)\b", "", expression)
        expression = re.sub(
            r"\b[A-Za-z_]\w*",
            lambda name: f"({self.value(self.constants[name[0]][1])})",
            expression,
        )
        return eval(f"({expression.replace('/', '//')})", {"__builtins__": {}})

    def c_type(self, rust):
        rust = rust.strip()
        if rust.startswith(("*", "&", "Option<", "extern", "unsafe")):
            return "void*"
        if array := re.fullmatch(r"\[(.*);([^;]*)\]", rust):
            return f"__typeof__({self.c_type(array[1])}[{self.value(array[2])}])"
        if rust in self.structs:
            fields = "".join(
                f"{self.c_type(kind)} r_{name};" for _, name, kind in self.structs[rust]
            )
            return f"struct {{{fields}}}"
        return PRIMITIVES.get(rust) or self.c_type(self.aliases[rust])


@cache
def rust_libc(arch):
    return RustLibc(arch)
