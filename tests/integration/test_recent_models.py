"""What current converters and quantizers write, and the odd shapes that once gave wrong numbers."""

import pytest
from support import corpus
from support.cli import assert_goldens_match, build
from support.running import assert_match, case_of, run

RECENT = [name for name in corpus.WITH_GOLDEN if corpus.FOLDERS[name].parent == corpus.OWN_RECENT]


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return build(tmp_path_factory.mktemp("recent"), "linux-x86_64", corpus.available(RECENT))


def test_they_match_their_goldens(out):
    assert len(assert_goldens_match(out)) == len(RECENT) > 40


@pytest.mark.parametrize("name", ["stride_over_kernel", "half_then_resize", "fft_2d"])
def test_more_threads_change_nothing(out, name):
    assert_match(case_of(name), run(out, name, threads=3).outputs)


def test_a_tensor_array_is_freed_after_each_call(out):
    call = case_of("tensor_array_v3").steps[0].call()
    few, many = (run(out, "tensor_array_v3", [call], repeats=n).peak_kib for n in (100, 5000))
    assert many - few < 512


def test_seeded_random_numbers_go_on_after_a_resize(out):
    """Its inputs are zeros, of lengths 4, 4, 8 and 4."""
    assert len({tuple(each["y"][:4]) for each in run(out, "seeded_random").outputs}) == 4
