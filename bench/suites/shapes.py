"""Sources that grow in one way each, for measuring how oclcc's time grows with them."""

from collections.abc import Callable
from typing import NamedTuple


class Shape(NamedTuple):
    generate: Callable[[int], str]
    size: int  # the smaller of the two that are measured
    suffix: str = ".c"


def each(count: int, line: Callable[[int], str], separator: str = "\n") -> str:
    return separator.join(line(k) for k in range(1, count + 1))


def c_kernel(body: str, before: str = "", parameters: str = "") -> str:
    return f"""#include <oclkit/kernel.h>
{before}
OCL_KERNEL void run(ocl_index i, unsigned *x{parameters}) {{
unsigned s = x[i];
{body}
x[i] = s;
}}
"""


def fortran_kernel(body: str, types: str = "", procedures: str = "", dummy: str = "integer") -> str:
    return f"""module grown
implicit none
{types}
contains
{procedures}
!$ocl kernel index(i)
subroutine run(i, x, y)
integer, value :: i
integer :: x(*), s, j
{dummy} :: y(*)
s = x(i)
{body}
x(i) = s
end subroutine
end module
"""


def calls(n: int) -> str:
    chain = each(n, lambda k: f"void f{k}(unsigned *x) {{ x[{k}] += x[0]; f{k - 1}(x); }}")
    return c_kernel(f"f{n}(y + i * 4096);", "void f0(unsigned *x) {}\n" + chain, ", unsigned *y")


def value_calls(n: int) -> str:
    chain = each(n, lambda k: f"static unsigned f{k}(unsigned s) {{ return f{k - 1}(s * 31 + {k}) ^ s >> 3; }}")
    return c_kernel(f"s = f{n}(s);", "static unsigned f0(unsigned s) { return s; }\n" + chain)


def statements(n: int) -> str:
    return c_kernel(each(n, lambda k: f"s = s * 31 + (s >> {k % 7 + 1}) + {k};"))


def reals(n: int) -> str:
    body = each(n, lambda k: f"t = t * 0.5f + y[i + {k}] * {k}.25f;")
    return c_kernel(f"float t = s;\n{body}\ns = t;", parameters=", const float *y")


def stores(n: int) -> str:
    return c_kernel(each(n, lambda k: f"y[i * 4096 + {k}] += s >> {k % 7};"), parameters=", unsigned *y")


def branches(n: int) -> str:
    body = each(n, lambda k: f"if (s & {1 << k % 13}) s = s * 31 + y[{k}]; else s ^= s >> {k % 7 + 1};")
    return c_kernel(body, parameters=", const unsigned *y")


def loops(n: int) -> str:
    body = each(n, lambda k: f"for (int j = 0; j < n; ++j) s = s * 31 + y[j + {k}];")
    return c_kernel(body, parameters=", const unsigned *y, int n")


def cases(n: int) -> str:
    return c_kernel(
        "switch (s) {\n" + each(n, lambda k: f"case {k}: s = s * {k} + y[{k}]; break;") + "}", "", ", int *y"
    )


def variables(n: int) -> str:
    return c_kernel(each(n, lambda k: f"s = s * 31 + g{k};"), each(n, lambda k: f"OCL_EXPORT unsigned g{k} = {k};"))


def tables(n: int) -> str:
    table = each(n, lambda k: f"static int t{k}[4] = {{{k}}}; void set{k}(int v) {{ t{k}[0] = v; }}")
    return c_kernel(each(n, lambda k: f"s = s * 31 + t{k}[s % 4];"), table)


def guarded_stores(n: int) -> str:
    return c_kernel(each(n, lambda k: f"if (i == {k}) y[{k}] += s;"), parameters=", unsigned *y")


def reductions(n: int) -> str:
    body = each(n, lambda k: f"*sum += y[i + {k}]; if (y[i] * {k} > *most) *most = y[i] * {k};")
    return c_kernel(body, parameters=", const float *y, OCL_SUM float *sum, OCL_MAX float *most")


def pointers(n: int) -> str:
    body = each(n, lambda k: f"p = p->next; p->value = y + {k}; s += *p->next->value;")
    node = "struct node { struct node *next; int *value; };"
    start = "struct node ring[2] = {{ring + 1, y}, {ring, y}}, *p = ring + s % 2;"
    return c_kernel(f"{start}\n{body}", node, ", int *y")


def atomics(n: int) -> str:
    return c_kernel(each(n, lambda k: f"#pragma omp atomic\ny[{k}] += s;"), parameters=", unsigned *y")


def library_calls(n: int) -> str:
    return c_kernel("srand(s);\n" + each(n, lambda k: f"if (s & {k}) s += rand();"), "#include <stdlib.h>")


def parameters(n: int) -> str:
    return c_kernel(each(n, lambda k: f"s = s * 31 + p{k}[i];"), "", each(n, lambda k: f", const int *p{k}", ""))


def kernels(n: int) -> str:
    return c_kernel("", each(n, lambda k: f"OCL_KERNEL void k{k}(ocl_index i, int *x) {{ x[i] += {k}; }}"))


def members(n: int) -> str:
    struct = "struct wide {" + each(n, lambda k: f"int m{k};") + "};\n"
    users = each(n // 10, lambda k: f"int get{k}(struct wide *w) {{ return w->m{k}; }}")
    return c_kernel("s += get1(w + i);", struct + users, ", struct wide *w")


def nested(n: int, names: str) -> str:
    structs = "struct s0 { int v; };\n" + each(n, lambda k: f"struct s{k} {{ struct s{k - 1} {names}; int v; }};")
    return c_kernel(f"s += y[i]{'.a' * n}.v;", structs, f", struct s{n} *y")


def fortran_calls(n: int) -> str:
    def link(k: int) -> str:
        call = f"call f{k - 1}(y)\n" if k > 1 else ""
        return f"subroutine f{k}(y)\ninteger :: y(*)\ny({k + 1}) = y({k + 1}) + y(1)\n{call}end subroutine"

    return fortran_kernel(f"call f{n}(y(i * 4096))", procedures=each(n, link))


def fortran_statements(n: int) -> str:
    return fortran_kernel(each(n, lambda k: f"s = ieor(s * 31, ishft(s, -{k % 7 + 1})) + {k}"))


def fortran_loops(n: int) -> str:
    return fortran_kernel(each(n, lambda k: f"do j = 1, y(1)\ns = ieor(s * 31, y(j + {k}))\nend do"))


def fortran_intrinsics(n: int) -> str:
    body = each(n, lambda k: f"s = s + sum(maxloc(reshape(y({k}:{k + 5}), [2, 3]), dim=2))")
    return fortran_kernel(body)


def fortran_types(n: int) -> str:
    types = each(n, lambda k: f"type t{k}\ntype(t{k - 1}) :: a\nend type")
    return fortran_kernel(f"s = y(i){'%a' * n}%v", f"type t0\ninteger :: v\nend type\n{types}", dummy=f"type(t{n})")


SHAPES = {
    "calls": Shape(calls, 150),
    "value-calls": Shape(value_calls, 150),
    "statements": Shape(statements, 500),
    "reals": Shape(reals, 300),
    "stores": Shape(stores, 200),
    "branches": Shape(branches, 150),
    "loops": Shape(loops, 50),
    "cases": Shape(cases, 200),
    "variables": Shape(variables, 200),
    "tables": Shape(tables, 150),
    "guarded-stores": Shape(guarded_stores, 150),
    "reductions": Shape(reductions, 100),
    "pointers": Shape(pointers, 150),
    "atomics": Shape(atomics, 150),
    "library-calls": Shape(library_calls, 100),
    "parameters": Shape(parameters, 30),
    "kernels": Shape(kernels, 15),
    "members": Shape(members, 1000),
    "deep-structs": Shape(lambda n: nested(n, "a"), 100),
    "doubling-structs": Shape(lambda n: nested(n, "a, b"), 6),
    "fortran-calls": Shape(fortran_calls, 100, ".f90"),
    "fortran-statements": Shape(fortran_statements, 300, ".f90"),
    "fortran-loops": Shape(fortran_loops, 40, ".f90"),
    "fortran-intrinsics": Shape(fortran_intrinsics, 10, ".f90"),
    "fortran-deep-types": Shape(fortran_types, 5, ".f90"),
}
