"""Turns plans into a Bazel package."""

from collections.abc import Iterable, Mapping

from tflite_forge.artifacts import JAVA_SOURCE, artifacts, interfaces
from tflite_forge.config.kit import Kit
from tflite_forge.locations import NATIVE
from tflite_forge.plan.units import Plan
from tflite_forge.render import layout
from tflite_forge.render.linking import add_exports, add_link
from tflite_forge.render.objects import add_objects
from tflite_forge.render.package import Package
from tflite_forge.render.registration import add_registration
from tflite_forge.render.stubs import add_graphics_stubs
from tflite_forge.render.toolchain import add_toolchain
from tflite_forge.target import Component, Target

CLASSES = "classes"


def library_label(target: Target, component: Component) -> str:
    return f"{target.name}/{target.library_name(component)}"


def make_package(plans: Iterable[Plan], kits: Mapping[str, Kit]) -> Package:
    """Building the rule that has a target's name builds all of that target."""
    package = Package()
    for plan in plans:
        target = plan.target
        add_toolchain(package, target, kits.get(target.name))
        outputs = [_add_library(package, plan, component) for component in plan.units]
        if target.jni:
            outputs.append(_add_classes(package))
        package.add_rule("filegroup", target.name, srcs=outputs)
    return package


def _add_library(package: Package, plan: Plan, component: Component) -> str:
    for source in plan.sources[component]:
        package.use_source(source)
    objects = add_objects(package, plan.target, plan.units[component])
    objects |= dict.fromkeys(add_registration(package, plan, component), True)
    stubs, linkopts = add_graphics_stubs(package, plan.target) if component == "gpu" else ([], [])
    return add_link(
        package,
        plan.target,
        component,
        library_label(plan.target, component),
        objects,
        exports=add_exports(package, plan.target, component, interfaces()[component].exports),
        import_library=plan.target.import_library_name(component),
        linkopts=linkopts,
        inputs=stubs,
    )


def _add_classes(package: Package) -> str:
    package.use_source(JAVA_SOURCE)
    sources = [
        layout.label_of(f"{JAVA_SOURCE}/{path}")
        for artifact in artifacts().values()
        for path in artifact.java_sources.values()
    ]
    annotations = [f"native/{path.relative_to(NATIVE)}" for path in NATIVE.glob("java/**/*.java")]
    return package.add_rule(
        "forge_classes",
        CLASSES,
        javac=f"{package.use_tool('bazel')}/lib/jvm/bin/javac",
        javacopts=["--release", "8", "-encoding", "UTF-8", "-Xlint:none", "-nowarn", "-proc:none"],
        srcs=sources + sorted(annotations),
    )
