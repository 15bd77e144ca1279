"""The fast back end: LLVM compiles the IR, and ctypes calls it with the GIL released."""

from __future__ import annotations

import copy
import ctypes
import hashlib
import threading
from array import array
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

import llvmlite
import llvmlite.binding as llvm

from boardwright.backends.llvm import FAILED, PREFIX
from boardwright.backends.machine import Cells, Fault, Machine
from boardwright.backends.reuse import Assembly
from boardwright.compiler.layout import cells
from boardwright.compiler.program import EXPORTS, Program
from boardwright.files import cache as code_cache

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_LOCK = threading.Lock()
_RECIPE = 2  # raise it when `compile` changes, so that older code leaves the cache
_SMALL_PROGRAM = 600_000  # characters; in a larger one, unrolled loops cost more than they gain


@cache
def _host() -> tuple[str, str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def _target_machine(level: int = 0) -> Any:
    triple, cpu, features = _host()
    return llvm.Target.from_triple(triple).create_target_machine(cpu, features, opt=level, jit=True)


def _key(text: str, optimised: bool) -> str:
    recipe = f"{_RECIPE} {optimised} {llvmlite.__version__} {_host()}\n"
    return hashlib.sha256((recipe + text).encode()).hexdigest()


def keep_library(family: str, text: str) -> None:
    """Optimises the plain functions of a program, for later programs of its family to borrow."""
    assembly = Assembly(text)
    library = MachineCode(assembly.library(), True, {})
    code = library.cached or library.compile()
    names = " ".join([_key("", True), *assembly.parts])  # the first says what it was compiled for
    code_cache.write(family, names.encode() + b"\n" + code)


class MachineCode:
    """Compiled assembly, which all threads share. Code that is not `optimised` runs at about half
    the speed, and is compiled ten times sooner. `exports` has each entry point's arity, and a
    `library` has the code of the functions that the text only declares."""

    def __init__(
        self, text: str, optimised: bool, exports: Mapping[str, int], library: bytes | None = None
    ) -> None:
        self.text, self.optimised, self.exports, self.library = text, optimised, exports, library
        self.key = _key(text, optimised)
        self.cached = code_cache.read(self.key)
        self.linked: dict[str, Callable[..., int]] = {}

    def compile(self) -> bytes:
        machine, module = _target_machine(2 * self.optimised), llvm.parse_assembly(self.text)
        module.triple, module.data_layout = machine.triple, str(machine.target_data)
        options = llvm.create_pipeline_tuning_options(speed_level=2 * self.optimised)
        options.loop_vectorization = options.slp_vectorization = False  # loops here are short
        options.loop_unrolling = len(self.text) < _SMALL_PROGRAM
        builder = llvm.create_pass_builder(machine, options)
        if self.optimised:
            passes = builder.getModulePassManager()
        else:
            passes = llvm.create_new_module_pass_manager()
            passes.add_always_inliner_pass()
            passes.add_sroa_pass()
            passes.add_simplify_cfg_pass()
        passes.run(module, builder)
        code: bytes = machine.emit_object(module)
        code_cache.write(self.key, code)
        return code

    @property
    def functions(self) -> dict[str, Callable[..., int]]:
        with _LOCK:
            self.linked = self.linked or self.link()
            return self.linked

    def link(self) -> dict[str, Callable[..., int]]:
        # The engine owns the code, so it must live as long as the functions do.
        self.executor = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target_machine())
        self.executor.add_object_file(llvm.ObjectFileRef.from_data(self.cached or self.compile()))
        if self.library:
            self.executor.add_object_file(llvm.ObjectFileRef.from_data(self.library))
        self.executor.finalize_object()
        functions = {}
        for name, arity in self.exports.items():
            numbers = [ctypes.c_int64] * arity
            shape = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p, *numbers)
            address = self.executor.get_function_address(PREFIX + name)
            assert address, name
            functions[name] = shape(address)
        return dict(functions)


class NativeCode(MachineCode):
    """A game's. With a `family`, it borrows what it can from that family's library."""

    def __init__(self, program: Program, text: str, optimised: bool, family: str = "") -> None:
        library = None
        stored = code_cache.read(family) if family else None
        if stored and stored.startswith(_key("", True).encode()):
            names, _, library = stored.partition(b"\n")
            text = Assembly(text).borrowing(set(names.decode().split()))
        exports = {name: len(program.functions[name].parameters) for name in EXPORTS}
        super().__init__(text, optimised, exports, library)
        self.program, self.tables = program, array("i", program.tables)

    def on(self, program: Program) -> NativeCode:
        """The same code, for a program that differs only in its tables."""
        _ = self.functions
        other = copy.copy(self)
        other.program, other.tables = program, array("i", program.tables)
        return other


class NativeMachine(Machine):
    name = "native"

    def __init__(self, code: NativeCode, extra_cells: int = 0) -> None:
        self.program, self.code, self.is_optimised = code.program, code, code.optimised
        self.memory = array("i", [0]) * (code.program.addresses.end + extra_cells)
        self.pinned = memoryview(self.memory)  # an array that is viewed cannot move
        self.calls = {name: self.bind(function) for name, function in code.functions.items()}

    def bind(self, function: Callable[..., int]) -> Callable[..., int]:
        memory, code = self.memory, self.code
        state, tables = memory.buffer_info()[0], code.tables.buffer_info()[0]

        def call(*numbers: int) -> int:
            result = function(state, tables, *numbers)
            if result == FAILED and code:  # naming `code` keeps it alive as long as this call is
                raise Fault(memory[cells.FAULT])
            return result

        return call

    def pointers(self, exports: Sequence[str]) -> list[int]:
        functions: list[Any] = [self.code.functions[name] for name in exports]
        addresses = (ctypes.cast(function, ctypes.c_void_p).value or 0 for function in functions)
        return [self.code.tables.buffer_info()[0], *addresses]

    def load_column(self, values: NDArray[np.int64], at: int, step: int) -> None:
        import numpy as np

        np.asarray(self.memory)[at::step] = values

    def adopt(self, cells: Cells) -> array[int]:
        return array("i", cells)
