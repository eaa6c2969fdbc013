"""A region's loop reaches the optimiser as the indices of an entry, with nothing left of how clang shares it out."""

import pytest
from support import run, write

PRODUCT = "{ float sum = 0; for (T k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j]; c[i * n + j] = sum; }"


@pytest.mark.parametrize(
    ("counter", "directive"),
    [
        ("int", "teams distribute parallel for"),
        ("long", "teams distribute parallel for simd"),
        ("int", "teams loop"),
        ("int", "parallel for"),
    ],
)
def test_a_collapsed_product_is_vectorised_and_tiled(counter, directive):
    write(
        {
            "product.c": f"""
                void multiply(T n, const float *a, const float *b, float *c) {{
                #pragma omp target {directive} collapse(2)
                  for (T i = 0; i < n; i++)
                    for (T j = 0; j < n; j++) {PRODUCT}
                }}
                int main(void) {{}}
                """
        }
    )
    remarks = run("oclkit-cc", "-O2", "-fopenmp", "-fopt-info", f"-DT={counter}", "product.c").stderr
    assert "'product.c:2' is vectorised for AVX2" in remarks
    assert "'product.c:2' is tiled for a GPU" in remarks
