"""A pointer that C gives back to OpenCL C is right, or an error."""

import pytest
from opencl.kit import PROGRAMS, module
from toolchain.kit import assert_mentions

RIGHT = {
    "in_their_spaces": [3, 50, 70, 149],
    "null": [1, 1, 1, 1],
    "of_the_c": [7, ord("y"), 30, 4],
    "in_memory": [3, 2, 2, 3],
}
# What machine code gives, where all spaces are one; and the words of the error elsewhere.
CROSSING = {
    "private_as_global": (50, "'either' returned a pointer that is not __global", "pointers.cl:8"),
    "global_as_private": (3, "'either' returned a pointer that is not __private", "pointers.cl:9"),
    "global_as_local": (3, "'either' returned a pointer that is not __local", "pointers.cl:10"),
    "table_as_constant": (7, "'table' returned a pointer that is not __constant"),
    "private_in_result": (50, "'span_of' returned, in a struct, a pointer that is not __global"),
    "private_through_parameter": (50, "'choose' stored through its parameter 1 a pointer that is not __global"),
}


@pytest.fixture(scope="module")
def linked(tmp_path_factory):
    return module(PROGRAMS / "pointers.cl", PROGRAMS / "pointers.c", directory=tmp_path_factory.mktemp("pointers"))


@pytest.fixture(scope="module")
def outcomes(launch, linked, forced):
    names = [*RIGHT, *CROSSING]
    return dict(zip(names, launch(linked, *(f"{name}:1:1:4" for name in names), env=forced), strict=True))


@pytest.mark.parametrize("kernel", RIGHT)
def test_a_pointer_into_the_declared_space_works(outcomes, kernel):
    assert outcomes[kernel] == (RIGHT[kernel], "")


@pytest.mark.parametrize("kernel", CROSSING)
def test_a_pointer_into_another_space_is_right_or_an_error(outcomes, forced, kernel):
    value, *words = CROSSING[kernel]
    if outcomes[kernel].error or forced["OCLKIT_IMAGE"]:
        assert_mentions(outcomes[kernel].error, *words)
        value = 0
    assert outcomes[kernel].values == [value, 1, 2, 3]
