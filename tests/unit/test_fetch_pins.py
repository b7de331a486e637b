"""What the shipped pins add up to."""

from support import corpus

from tflite_forge.config.matrix import load_matrix
from tflite_forge.config.request import make_request
from tflite_forge.fetch.block_tables import block_tables, download_size, table_of
from tflite_forge.fetch.pins import tool_pins
from tflite_forge.plan.planner import make_plans
from tflite_forge.render.libraries import make_package


def test_a_first_android_build_downloads_at_most_600_mb():
    request = make_request(
        load_matrix(corpus.ROOT / "targets.yaml"),
        platforms=["android"],
        models=[corpus.model("lstm_dynamic")],
    )
    package = make_package(make_plans(request), request.kits)
    assert {"bazel", "clang"} < package.tools and {"tensorflow", "xnnpack"} < package.sources
    tools = (each for name in package.tools for each in tool_pins()[name].packages["linux-64"])
    assert sum(each.size for each in tools) + download_size(package.sources) <= 600_000_000


def test_every_block_table_is_for_its_current_pin():
    assert "tensorflow" in block_tables()
    assert [name for name in block_tables() if not table_of(name)] == []
