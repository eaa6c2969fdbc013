"""usage: openacc_module.py FILE

Writes the module `openacc`, for gfortran and for flang. It has only interfaces, to the procedures of fortran_routines.cc.
"""

import sys
from pathlib import Path

CONSTANTS = {
    "acc_device_kind": 4,
    "acc_handle_kind": 4,
    "acc_device_none": 0,
    "acc_device_default": 1,
    "acc_device_host": 2,
    "acc_device_not_host": 4,
    # Programs name the device that they were written for, and mean whichever there is.
    "acc_device_nvidia": 4,
    "acc_device_radeon": 4,
    "acc_async_noval": -1,
    "acc_async_sync": -2,
    "openacc_version": 201811,
}
DATA_ROUTINES = "copyin create copyout copyout_finalize delete delete_finalize update_device update_self".split()
OLD_NAMES = {"pcopyin": "copyin", "present_or_copyin": "copyin", "pcreate": "create", "present_or_create": "create"}
ARRAY, QUEUE, KIND = (
    "type(*), target :: a(..)",
    "integer(4), intent(in) :: async",
    "integer(4), intent(in) :: devicetype",
)
# For each routine: its result and its arguments.
OTHERS: dict[str, tuple[str, list[str]]] = {
    "get_num_devices": ("integer(4)", [KIND]),
    "set_device_type": ("", [KIND]),
    "get_device_type": ("integer(4)", []),
    "set_device_num": ("", ["integer(4), intent(in) :: devicenum", KIND]),
    "get_device_num": ("integer(4)", [KIND]),
    "init": ("", [KIND]),
    "shutdown": ("", [KIND]),
    "on_device": ("pure logical(4)", [KIND]),
    "async_test": ("logical(4)", [QUEUE]),
    "async_test_all": ("logical(4)", []),
    "wait": ("", [QUEUE]),
    "wait_all": ("", []),
    "wait_async": ("", ["integer(4), intent(in) :: arg", QUEUE]),
    "wait_all_async": ("", [QUEUE]),
}


def specific(name: str, arguments: list[str], result: str = "") -> list[str]:
    kind = "function" if result else "subroutine"
    names = ", ".join(argument.split(":: ")[1].removesuffix("(..)") for argument in arguments)
    return [f"{result} {kind} oclkit_acc_{name}({names})", *arguments, f"end {kind}"]


def with_lengths(name: str, more: list[str], result: str = "") -> list[str]:
    short = "integer(4), intent(in) :: len" if more else "integer(4), optional, intent(in) :: len"
    lines = specific(f"{name}_4", [ARRAY, short, *more], result)
    return lines + specific(f"{name}_8", [ARRAY, "integer(8), intent(in) :: len", *more], result)


def main() -> None:
    generics = {name: with_lengths(name, []) for name in DATA_ROUTINES}
    for name in DATA_ROUTINES:
        generics[f"{name}_async"] = specific(f"{name}_async", [ARRAY, QUEUE]) + with_lengths(f"{name}_async", [QUEUE])
    generics |= {old: [f"procedure oclkit_acc_{name}_4, oclkit_acc_{name}_8"] for old, name in OLD_NAMES.items()}
    generics["is_present"] = with_lengths("is_present", [], "logical(4)")
    generics |= {name: specific(name, arguments, result) for name, (result, arguments) in OTHERS.items()}
    lines = ["module openacc", "implicit none"]
    lines += [f"integer(4), parameter :: {name} = {value}" for name, value in CONSTANTS.items()]
    for name, specifics in generics.items():
        lines += [f"interface acc_{name}", *specifics, "end interface"]
    Path(sys.argv[1]).write_text("\n".join([*lines, "end module", ""]))


if __name__ == "__main__":
    main()
