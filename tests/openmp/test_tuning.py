"""A region's loop reaches the optimiser as the indices of an entry, with nothing left of how clang shares it out."""

import pytest
from support import run, write

PRODUCT = "{ float sum = 0; for (T k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j]; c[i * n + j] = sum; }"


def remarks_on(code, *flags):
    write({"loop.c": f"void run(T n, const float *a, const float *b, float *c) {{\n{code}\n}}\nint main(void) {{}}"})
    return run("oclkit-cc", "-O2", "-fopenmp", "-fopt-info", *flags, "loop.c").stderr


@pytest.mark.parametrize(
    ("counter", "outer", "inner"),
    [
        ("int", "teams distribute parallel for collapse(2)", ""),
        ("long", "teams distribute parallel for simd collapse(2)", ""),
        ("unsigned long", "teams loop collapse(2)", ""),
        ("int", "parallel for collapse(2)", ""),
        ("int", "teams distribute", "#pragma omp parallel for"),
    ],
)
def test_a_product_is_vectorised_and_tiled(counter, outer, inner):
    loops = f"#pragma omp target {outer}\nfor (T i = 0; i < n; i++)\n{inner}\nfor (T j = 0; j < n; j++) {PRODUCT}"
    remarks = remarks_on(loops, f"-DT={counter}")
    assert "'loop.c:2' is vectorised for AVX2" in remarks
    assert "'loop.c:2' is tiled for a GPU" in remarks


def test_a_filter_with_int_subscripts_shares_its_window():
    loop = """#pragma omp target teams distribute parallel for
        for (T i = 0; i < n; i++) {
          float sum = 0;
          for (T k = 0; k < n / 8; k++) sum += a[k] * b[i + n - 1 - k];
          c[i] = sum;
        }"""
    assert "share a sliding window" in remarks_on(loop, "-DT=int")


def test_a_table_of_attached_rows_is_not_checked_at_each_access():
    loop = """float **rows = (float **)c;
        #pragma omp target teams distribute parallel for collapse(2)
        for (T i = 0; i < n; i++)
          for (T j = 0; j < n; j++) rows[i][j] *= a[j];"""
    remarks = remarks_on(loop, "-DT=int")
    assert "'loop.c:3' is vectorised for AVX2" in remarks
    assert "'loop.c:3 (checked)' is not vectorised for AVX2" in remarks
