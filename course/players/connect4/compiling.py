"""Numba, where it is installed, and plain Python stand-ins where it is not."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

count_bits: Callable[[int], int]
prefetch: Callable[[Any, int], None]
"""`prefetch(array, index)` starts fetching an item from memory, to be used a moment later."""

try:
    import numba
except ImportError:
    COMPILED = False
else:
    COMPILED = not numba.config.DISABLE_JIT


def compiled(function: F) -> F:
    """`function` in machine code, which is kept on disk and lets other threads run."""
    if not COMPILED:
        return function
    try:
        return cast(F, numba.njit(function, nogil=True, cache=True))
    except RuntimeError:  # there is no folder that the cache can be written to
        return cast(F, numba.njit(function, nogil=True))


def helper(function: F) -> F:
    """A function for compiled code to call."""
    return cast(F, numba.njit(function, forceinline=True)) if COMPILED else function


if COMPILED:
    from llvmlite import ir
    from numba.extending import intrinsic

    def _count_bits(typing: Any, bits: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.ctpop(arguments[0])

        return numba.int64(numba.int64), emit

    def _prefetch(typing: Any, array: Any, index: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            data = context.make_array(array)(context, builder, arguments[0]).data
            pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
            kind = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
            function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
            address = builder.bitcast(builder.gep(data, [arguments[1]]), pointer)
            builder.call(function, [address, number(0), number(3), number(1)])  # read, keep, data
            return context.get_dummy_value()

        return numba.void(array, numba.int64), emit

    count_bits, prefetch = intrinsic(_count_bits), intrinsic(_prefetch)
else:
    count_bits, prefetch = int.bit_count, lambda array, index: None
