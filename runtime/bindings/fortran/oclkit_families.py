"""Completes module oclkit with its parts, and with the procedures that differ only in type, kind or rank.

Usage: oclkit_families.py TEMPLATE PART... OUTPUT
"""

import sys
import textwrap
from collections.abc import Iterator
from itertools import product
from pathlib import Path

# A buffer's name, its elements, their oclkit_kind and their bytes. Fortran has no unsigned integers, so its own serve.
TYPES = [
    ("real32", "real(c_float)", "floating_kind", 4),
    ("real64", "real(c_double)", "floating_kind", 8),
    ("int8", "integer(c_int8_t)", "integer_kind", 1),
    ("int16", "integer(c_int16_t)", "integer_kind", 2),
    ("int32", "integer(c_int32_t)", "integer_kind", 4),
    ("int64", "integer(c_int64_t)", "integer_kind", 8),
    ("complex32", "complex(c_float_complex)", "complex_kind", 8),
    ("complex64", "complex(c_double_complex)", "complex_kind", 16),
    ("logical", "logical(4)", "any_kind", 4),
    ("bool", "logical(c_bool)", "any_kind", 1),
    ("pointer", "type(c_ptr)", "address_kind", 8),
]
RANKS = range(1, 8)
BITS = (32, 64)
STATUS = ["integer, intent(out), optional :: stat", "character(*), intent(inout), optional :: errmsg"]
# After an array or a value, a number would read as a count. No call can give this dummy, so later ones need keywords.
KEYWORDS = "type(c_funptr), intent(in), optional :: keywords_only"

# The generic name, the specific name, and the text.
Procedure = tuple[str, str, str]


def procedure(generic: str, name: str, heading: str, lines: list[str]) -> Procedure:
    ending = "function" if "function" in heading else "subroutine"
    return generic, name, f"  {heading.format(name)}\n" + "".join(f"    {x}\n" for x in lines) + f"  end {ending}\n"


def method(generic: str, name: str, owner: str, dummies: list[str], call: str) -> Procedure:
    """`call` lacks the status arguments, which every method takes last."""
    names = ", ".join(dummy.split(":: ")[1].split("(")[0] for dummy in dummies)
    use = ["if (present(keywords_only)) continue"] if KEYWORDS in dummies else []  # Else gfortran warns.
    lines = [f"{owner} :: self", *dummies, *STATUS, *use, f"call {call}, stat=stat, errmsg=errmsg)"]
    return procedure(generic, name, f"subroutine {{}}(self, {names}, stat, errmsg)", lines)


def assignment(name: str, own: str) -> Procedure:
    lines = [f"class({own}), intent(inout) :: self", f"type({own}), intent(in) :: source", "call share(self, source)"]
    return procedure("assignment(=)", f"assign_{name}", "impure elemental subroutine {}(self, source)", lines)


def freeing(name: str) -> Procedure:
    lines = [f"class(ocl_{name}), intent(inout) :: self", "call release(self)"]
    return procedure("", f"{name}_free", "impure elemental subroutine {}(self)", lines)


def buffer_methods(name: str, element: str, kind: str, size: int) -> Iterator[Procedure]:
    own = f"ocl_{name}_buffer"
    changed, kept = f"class({own}), intent(inout)", f"class({own}), intent(in)"
    device, offset = "type(ocl_device), intent(in) :: device", "class(*), intent(in), optional :: offset"
    create = f"create_raw(self, device, {kind}, {size}"
    transfers = [
        ("create", changed, "in", [device, "{}"], "device, values, {}", f"{create}, count, values"),
        ("read", kept, "inout", ["{}", offset], "values, offset, {}", "read_raw(self, values, count, offset"),
        ("write", kept, "in", ["{}", offset], "values, offset, {}", "write_raw(self, values, count, offset"),
    ]
    for generic, owner, intent, dummies, passed, call in transfers:
        # gfortran packs a section by itself for a typed dummy, and with its library for TYPE(*).
        values, packed = f"{element}, intent({intent}) :: values", f"{generic}_{name}_packed"
        flat = [dummy.format(f"{values}(*)") for dummy in dummies]
        count, measure = ("count(:)", "shape") if generic == "create" else ("count", "size")
        yield method("", packed, owner, [*flat, f"integer(c_size_t), intent(in) :: {count}"], call)
        # gfortran takes an array of c_ptr for a dummy of any rank, so it would choose among several at random.
        for rank in RANKS[:1] if name == "pointer" else RANKS:
            shaped = [dummy.format(f"{values}({','.join(':' * rank)})") for dummy in dummies]
            shaped.insert(dummies.index("{}") + 1, KEYWORDS)
            forward = f"{packed}(self, {passed.format(measure + '(values, kind=c_size_t)')}"
            yield method(generic, f"{generic}_{name}_{rank}", owner, shaped, forward)
    for bits in BITS:
        integer = f"integer(c_int{bits}_t), intent(in)"
        by_count, by_shape = f"{create}, [int(count, c_size_t)]", f"{create}, int(shape, c_size_t)"
        yield method("create", f"create_{name}_count{bits}", changed, [device, f"{integer} :: count"], by_count)
        yield method("allocate", f"allocate_{name}_{bits}", changed, [device, f"{integer} :: shape(:)"], by_shape)
    value, other = f"{element}, intent(in) :: value", f"type({own}), intent(in) :: source"
    part = [other, "class(*), intent(in) :: offset", "class(*), intent(in) :: count"]
    yield method("fill", f"fill_{name}", kept, [value, KEYWORDS], "fill_raw(self, [value]")
    yield method("copy_from", f"copy_{name}", kept, [other, KEYWORDS], "copy_raw(self, source")
    yield method("slice", f"slice_{name}", changed, part, "slice_raw(self, source, offset, count")
    yield assignment(name, own)


def getters() -> Iterator[Procedure]:
    for name, element, kind, size in (description for description in TYPES if description[0] != "logical"):
        dummies = ["type(ocl_device), intent(in) :: device", "character(*), intent(in) :: variable"]
        dummies.append(f"{element}, intent(inout), target :: value")
        call = f"get_raw(self, device, variable, ocl_raw_arg(host_form, {kind}, {size}, c_loc(value), 1_c_size_t)"
        yield method(
            "get", f"get_{name}", "class(ocl_module), intent(in)", dummies, call.replace(" ocl_", " &\n      ocl_")
        )


def device_queries() -> Iterator[Procedure]:
    texts, numbers = ["name", "platform_name", "type"], ["compute_units", "memory_size", "max_buffer_size"]
    for query in texts + numbers:
        result = "character(:), allocatable" if query in texts else "integer(c_size_t)"
        lines = ["class(ocl_device), intent(in) :: self", f"{result} :: answer", "type(c_device_info) :: info"]
        lines.append("call c_check(c_describe(self%handle, info))")
        lines.append(f"call from_c(info%{query}, answer)" if query in texts else f"answer = info%{query}")
        yield procedure("", f"device_{query}", "function {}(self) result(answer)", lines)


def constructors() -> Iterator[Procedure]:
    for (rank, shape), bits, first_bits in product(enumerate(["", "(:)"]), BITS, (0, *BITS)):
        given = {"first": first_bits, "last": bits} if first_bits else {"count": bits}
        lines = [f"integer(c_int{kind}_t), intent(in) :: {dummy}{shape}" for dummy, kind in given.items()]
        lines += ["logical, intent(in), optional :: padded", f"integer, intent(in), optional :: local{shape}"]
        wide = {
            dummy: f"int({dummy}, c_int64_t)" if rank else f"[int({dummy}, c_int64_t)]" for dummy in [*given, "local"]
        }
        if first_bits:
            # `last + 1` must not wrap around and leave the range empty. A launch refuses one that ends so high.
            bounds = "min({first}, huge(0_8) - 1), min({last}, huge(0_8) - 1) + 1".format(**wide)
        else:
            bounds = f"[integer(c_int64_t) ::], {wide['count']}"
        lines += [f"range = make_range({bounds}, padded)", f"if (present(local)) range%local = point({wide['local']})"]
        heading = f"pure type(ocl_range) function {{}}({', '.join(given)}, padded, local) result(range)"
        yield procedure("ocl_range", f"range_{rank}_{first_bits}_{bits}", heading, lines)
    for name, element, kind, size in TYPES:
        # A number, unlike memory, is converted to its parameter's type, so its sign must be known.
        exact = {"integer_kind": "signed_kind", "any_kind": "bool_kind"}.get(kind, kind)
        stored, size = ("logical(c_bool)", 1) if name == "logical" else (element, size)
        lines = [f"{element}, intent(in) :: value", f"{stored}, pointer :: place", "type(ocl_argument), target :: made"]
        lines += [
            "call c_f_pointer(c_loc(made%number), place)",
            "place = value",
            f"made%c%type = c_type({exact}, {size})",
        ]
        heading = "type(ocl_argument) function {}(value) result(argument)"
        yield procedure("ocl_arg", f"{name}_argument", heading, [*lines, "argument = made"])


def listing(statement: str, procedures: list[Procedure], generic: str) -> str:
    names = ", ".join(name for owner, name, _ in procedures if owner == generic)
    return (
        " &\n".join(textwrap.wrap(f"{statement} {names}", 116, initial_indent=" " * 4, subsequent_indent=" " * 6))
        + "\n"
    )


def bindings(procedures: list[Procedure]) -> str:
    return "".join(
        listing("procedure, private ::", procedures, generic) + listing(f"generic :: {generic} =>", procedures, generic)
        for generic in dict.fromkeys(generic for generic, _, _ in procedures if generic)
    )


def main(template: str, *rest: str) -> None:
    *parts, output = map(Path, rest)
    functions, declarations = list(constructors()), ""
    procedures = [*device_queries(), *getters(), *functions, freeing("buffer"), freeing("module")]
    procedures += [assignment("device", "ocl_device"), assignment("module", "ocl_module")]
    functions.append(("ocl_arg", "buffer_argument", ""))
    for generic in ("ocl_range", "ocl_arg"):
        declarations += f"  interface {generic}\n{listing('module procedure', functions, generic)}  end interface\n\n"
    for description in TYPES:
        methods = list(buffer_methods(*description))
        declarations += f"  type, public, extends(ocl_buffer) :: ocl_{description[0]}_buffer\n  contains\n"
        declarations += bindings(methods) + "  end type\n\n"
        procedures += methods
    fillings = {part.name.split(".")[0]: part.read_text() for part in parts}
    fillings |= {"DECLARATIONS": declarations, "GETTERS": bindings(list(getters()))}
    fillings["PROCEDURES"] = "\n".join(text for _, _, text in procedures)
    text = Path(template).read_text()
    for name, filling in fillings.items():
        text = text.replace(f"@{name}@", filling.rstrip("\n") + "\n")
    output.write_text(text)


if __name__ == "__main__":
    main(*sys.argv[1:])
