"""targets.yaml. The file at the root of the repository explains each key."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

import pydantic

from tflite_forge.config.fields import OneOrMore, RelativePath, format_version, matching, one_of
from tflite_forge.config.yaml_file import Section, YamlFile, problem
from tflite_forge.errors import did_you_mean
from tflite_forge.fetch.pins import source_pins
from tflite_forge.formats import Format
from tflite_forge.locations import DEFAULT_MATRIX
from tflite_forge.target import ARCHES, Arch, Component, Os, ToolchainKind

LOWEST_ANDROID_API = 21
KernelKind = Literal["tflite", "tensorflow", "app"]
FlexOps = Literal["selected", "all"]

TargetName = Annotated[
    str,
    matching(
        re.compile(
            r"(?!(aar|maven|unity|xcframework|sdk|wheel|release|size|host)$)[a-z0-9][a-z0-9_-]{0,63}"
        ).fullmatch,
        "a free target name of lower-case letters, digits and dashes",
    ),
]
Function = Annotated[
    str, matching(re.compile(r"[A-Za-z_]\w*(::[A-Za-z_]\w*)*", re.A).fullmatch, "a function name")
]
MavenGroup = Annotated[
    str, matching(re.compile(r"[\w-]+(\.[\w-]+)*", re.A).fullmatch, "a group like com.example")
]
MavenVersion = Annotated[
    str, matching(re.compile(r"\d[\w.+-]*", re.A).fullmatch, "a version like 1.0.0")
]
ServerUrl = Annotated[
    str,
    # A token must not travel in the clear, nor be kept in the matrix.
    matching(
        re.compile(
            r"(https://[^/@\s]+|http://(localhost|127\.0\.0\.1)(:\d+)?)(/[^\s?#]*)?"
        ).fullmatch,
        "an https address without a password",
        is_secret=True,
    ),
]
BazelService = Annotated[
    str,
    matching(
        re.compile(r"(grpc|http)s?://[^@\s]+").fullmatch,
        "a grpc, grpcs, http or https address without a password",
        is_secret=True,
    ),
]
GithubRepository = Annotated[
    str, matching(re.compile(r"[\w-]+/(?!\.\.?$)[\w.-]+", re.A).fullmatch, "owner/repository")
]


class TargetRow(Section, frozen=True):
    os: Annotated[Os, one_of(Os)]
    arch: Annotated[Arch, one_of(Arch)]
    default: bool = False
    simulator: bool = False
    api: Annotated[int, pydantic.Field(ge=LOWEST_ANDROID_API, le=99)] = LOWEST_ANDROID_API
    toolchain: Annotated[ToolchainKind, one_of(ToolchainKind)] = "builtin"
    jni: bool = False
    copts: Annotated[tuple[str, ...], OneOrMore] = ()
    linkopts: Annotated[tuple[str, ...], OneOrMore] = ()
    size_budget: dict[Annotated[Component, one_of(Component)], pydantic.PositiveInt] = {}

    @pydantic.model_validator(mode="after")
    def _has_a_toolchain(self) -> Self:
        if self.os != "android" and self.toolchain == "ndk":
            raise problem("the NDK builds only for Android.", "toolchain")
        if self.os not in ("macos", "ios") and self.toolchain == "xcode":
            raise problem("Xcode's SDK is only for macOS and iOS.", "toolchain")
        if self.arch not in ARCHES[self.os]:
            raise problem(f"{self.os} targets are {' or '.join(ARCHES[self.os])}.", "arch")
        if self.simulator and self.os != "ios":
            raise problem("only iOS has simulator targets.", "simulator")
        if self.jni and self.os not in ("android", "linux"):
            raise problem("the Java bindings are for Android and Linux.", "jni")
        return self


class CoreOptions(Section, frozen=True):
    xnnpack: bool = True
    nnapi: bool = True


class CustomKernel(Section, frozen=True):
    kind: Annotated[KernelKind, one_of(KernelKind)] = "tflite"
    sources: Annotated[tuple[RelativePath, ...], OneOrMore] = ()
    function: Function | None = None

    @pydantic.model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.kind != "app" and not self.sources:
            raise problem("list its `sources`, or say `kind: app` if the app registers it.")
        if self.kind == "tflite" and not self.function:
            raise problem("name the `function` that returns its TfLiteRegistration.")
        for position, path in enumerate(self.sources):
            if not path.is_file():
                raise problem(f"there is no file {path}.", "sources", position)
        return self


class Packaging(Section, frozen=True):
    group: MavenGroup = "org.tfliteforge"
    version: MavenVersion = source_pins()["tensorflow"].version
    formats: Annotated[tuple[Annotated[Format, one_of(Format)], ...], OneOrMore] = ()
    prefab: bool = True
    unity_core: bool = False


class Publishing(Section, frozen=True):
    maven: ServerUrl | None = None
    github: GithubRepository | None = None
    github_api: ServerUrl = "https://api.github.com"


class Matrix(Section, frozen=True):
    version: Annotated[int, format_version(1)]
    models: Annotated[tuple[RelativePath, ...], OneOrMore] = ()
    op_lists: Annotated[tuple[RelativePath, ...], OneOrMore] = ()
    platforms: Annotated[tuple[str, ...], OneOrMore] = ("android",)
    components: Annotated[tuple[Annotated[Component, one_of(Component)], ...], OneOrMore] = ()
    flex: Annotated[FlexOps, one_of(FlexOps)] = "selected"
    core: CoreOptions = CoreOptions()
    custom_ops: dict[str, CustomKernel] = {}
    targets: dict[TargetName, TargetRow] = {}
    packaging: Packaging = Packaging()
    publish: Publishing = Publishing()
    remote_cache: BazelService | None = None
    remote_executor: BazelService | None = None

    @pydantic.model_validator(mode="after")
    def _names_known_platforms(self) -> Self:
        for position, platform in enumerate(self.platforms):
            if platform.lower() not in self.platform_names():
                raise problem(self.unknown_platform(platform), "platforms", position)
        return self

    def platform_names(self) -> list[str]:
        return sorted({"host", *self.targets, *(row.os for row in self.targets.values())})

    def unknown_platform(self, platform: str) -> str:
        names = self.platform_names()
        return (
            f"unknown platform {platform!r}.{did_you_mean(platform, names)} "
            f"The platforms: {', '.join(names)}."
        )


def load_matrix(path: Path | None) -> Matrix:
    """The given file, or ./targets.yaml, or the defaults. Its rows extend the built-in ones."""
    defaults = YamlFile(DEFAULT_MATRIX)
    built_in = defaults.content["targets"]
    if path is None:
        path = Path(DEFAULT_MATRIX.name)
        if not path.exists():
            return defaults.validate(Matrix, {"version": "1", "targets": built_in})
    file = defaults if path.resolve() == DEFAULT_MATRIX else YamlFile(path)
    rows = file.content.get("targets") or {}
    if isinstance(rows, dict):
        rows = built_in | {
            name: built_in.get(name, {}) | (row or {}) if isinstance(row, dict | None) else row
            for name, row in rows.items()
        }
    return file.validate(Matrix, file.content | {"targets": rows})
