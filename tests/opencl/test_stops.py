"""A work-item of OpenCL C ends where the C that it calls fails."""

import pytest
from opencl.kit import PROGRAMS, module

ALONE = "in_expression in_helpers in_other_file in_conditions in_builtins in_called_kernel after_last_barrier".split()
WITH_GROUP = "before_barrier in_loop_with_barriers in_helper_with_barrier in_condition_of_barrier before_copy".split()
CAUSES = {"in_helpers": "exit", "in_called_kernel": "abort", "in_loop_with_barriers": "abort", "called": "abort"}


@pytest.fixture(scope="module")
def linked(tmp_path_factory):
    sources = [PROGRAMS / name for name in ("stops.cl", "stops_elsewhere.cl", "stops.c")]
    return module(*sources, directory=tmp_path_factory.mktemp("stops"))


@pytest.fixture(scope="module")
def outcomes(launch, linked, forced):
    """Two work-groups of 8, of which the first has the work-item that fails."""
    names = [*ALONE, *WITH_GROUP, "called"]
    return dict(zip(names, launch(linked, *(f"{name}:16:8:16" for name in names), env=forced), strict=True))


@pytest.mark.parametrize("kernel", ALONE)
def test_the_work_item_stops(outcomes, kernel):
    assert CAUSES.get(kernel, "v != 5") in outcomes[kernel].error
    assert outcomes[kernel].values == [5 if i == 5 else i + 100 for i in range(16)]


@pytest.mark.parametrize("kernel", WITH_GROUP)
def test_its_group_stops_at_the_next_barrier(outcomes, kernel):
    assert CAUSES.get(kernel, "v != 5") in outcomes[kernel].error
    assert outcomes[kernel].values == [*range(8), *range(108, 116)]


def test_a_kernel_that_another_calls_can_still_be_launched(outcomes):
    assert "abort" in outcomes["called"].error
    assert outcomes["called"].values == [5 if i == 5 else i + 50 for i in range(16)]
