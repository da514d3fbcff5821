"""Teaches Numba to read and write the records of `engine.records` through bare pointers.

Numba's own arrays carry reference counts, strides and index wrapping; these carry an address alone.
"""

import ctypes
import operator
from typing import Any

from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global, signature
from numba.extending import lower_builtin, models, register_model

from fcsolve.engine.runtime.bits import INT64
from fcsolve.engine.runtime.jit import primitive

BYTE = ir.IntType(8)


class Reference(types.Type):  # type: ignore[misc]
    """The address of a record, of an array, or of a buffer's first item.

    Numbers of different `family` never share memory, which lets LLVM keep them in registers across stores.
    """

    def __init__(self, ctype: Any, family: str = "") -> None:
        self.ctype = ctype
        self.family = family
        super().__init__(name=f"{ctype.__name__}_{id(ctype):x}_{family}")

    @property
    def is_record(self) -> bool:
        return issubclass(self.ctype, ctypes.Structure)

    def field(self, name: str) -> tuple[Any, str] | None:
        """The C type and family of a field."""
        for owner in self.ctype.__mro__:
            if ctype := dict(vars(owner).get("_fields_", ())).get(name):
                return ctype, f"{owner.__name__}.{name}"
        return None


@register_model(Reference)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, reference: Reference) -> None:
        super().__init__(manager, reference, BYTE.as_pointer())


def _type_of(ctype: Any, family: str) -> Any:
    if issubclass(ctype, ctypes.Structure):
        return Reference(ctype)
    if issubclass(ctype, ctypes.Array):
        return Reference(ctype, family)
    if issubclass(ctype, ctypes._Pointer):
        return Reference(ctype, "buffer")
    return types.int64


def tag(builder: Any, access: Any, family: str) -> Any:
    """Tell LLVM's alias analysis which family a load or store belongs to."""
    module = builder.module
    kind = module.add_metadata([family, module.add_metadata(["records"]), INT64(0)])
    access.set_metadata("tbaa", module.add_metadata([kind, kind, INT64(0)]))
    return access


def is_signed(ctype: Any) -> bool:
    return bool(ctype(-1).value < 0)


def _read(builder: Any, address: Any, ctype: Any, family: str) -> Any:
    if issubclass(ctype, ctypes.Structure | ctypes.Array):
        return address
    if issubclass(ctype, ctypes._Pointer):
        return tag(builder, builder.load(builder.bitcast(address, BYTE.as_pointer().as_pointer())), family)
    stored = ir.IntType(8 * ctypes.sizeof(ctype))
    value = tag(builder, builder.load(builder.bitcast(address, stored.as_pointer())), family)
    return builder.sext(value, INT64) if is_signed(ctype) else builder.zext(value, INT64)


def _write(builder: Any, address: Any, ctype: Any, family: str, value: Any) -> None:
    if issubclass(ctype, ctypes.Structure | ctypes.Array):
        cgutils.raw_memmove(builder, address, value, INT64(ctypes.sizeof(ctype)), 1)
        return
    if not issubclass(ctype, ctypes._Pointer):
        value = builder.trunc(value, ir.IntType(8 * ctypes.sizeof(ctype)))
    tag(builder, builder.store(value, builder.bitcast(address, value.type.as_pointer())), family)


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = Reference

    def generic_resolve(self, reference: Reference, name: str) -> Any:
        if field := reference.field(name):
            return _type_of(*field)
        return types.int64 if isinstance(getattr(reference.ctype, name, None), int) else None


def _field_address(builder: Any, reference: Reference, base: Any, name: str) -> Any:
    return builder.gep(base, [INT64(getattr(reference.ctype, name).offset)], inbounds=True)


@lower_getattr_generic(Reference)
def _get_field(context: Any, builder: Any, reference: Reference, base: Any, name: str) -> Any:
    if field := reference.field(name):
        return _read(builder, _field_address(builder, reference, base, name), *field)
    return INT64(int(getattr(reference.ctype, name)))


@lower_setattr_generic(Reference)
def _set_field(context: Any, builder: Any, call: Any, values: Any, name: str) -> None:
    reference, given = call.args
    ctype, family = reference.field(name)
    value = context.cast(builder, values[1], given, _type_of(ctype, family))
    _write(builder, _field_address(builder, reference, values[0], name), ctype, family, value)


def _is_indexable(reference: Any) -> bool:
    return isinstance(reference, Reference) and not reference.is_record


@infer_global(operator.getitem)
class _GetItem(AbstractTemplate):  # type: ignore[misc]
    def generic(self, arguments: Any, keywords: Any) -> Any:
        items = arguments[0]
        if _is_indexable(items):
            return signature(_type_of(items.ctype._type_, items.family), items, types.int64)
        return None


@infer_global(operator.setitem)
class _SetItem(AbstractTemplate):  # type: ignore[misc]
    def generic(self, arguments: Any, keywords: Any) -> Any:
        items = arguments[0]
        if _is_indexable(items):
            return signature(types.none, items, types.int64, _type_of(items.ctype._type_, items.family))
        return None


@infer_global(len)
class _Length(AbstractTemplate):  # type: ignore[misc]
    def generic(self, arguments: Any, keywords: Any) -> Any:
        return signature(types.int64, *arguments) if _is_indexable(arguments[0]) else None


def _item_address(builder: Any, items: Reference, base: Any, index: Any) -> Any:
    if config.BOUNDSCHECK and issubclass(items.ctype, ctypes.Array):
        with builder.if_then(builder.icmp_unsigned(">=", index, INT64(items.ctype._length_)), likely=False):
            builder.call(builder.module.declare_intrinsic("llvm.trap", fnty=ir.FunctionType(ir.VoidType(), [])), [])
    return builder.gep(base, [builder.mul(index, INT64(ctypes.sizeof(items.ctype._type_)))], inbounds=True)


@lower_builtin(operator.getitem, Reference, types.int64)
def _get_item(context: Any, builder: Any, call: Any, values: Any) -> Any:
    items = call.args[0]
    return _read(builder, _item_address(builder, items, *values), items.ctype._type_, items.family)


@lower_builtin(operator.setitem, Reference, types.int64, types.Any)
def _set_item(context: Any, builder: Any, call: Any, values: Any) -> Any:
    items = call.args[0]
    _write(builder, _item_address(builder, items, *values[:2]), items.ctype._type_, items.family, values[2])
    return context.get_dummy_value()


@lower_builtin(len, Reference)
def _length(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return INT64(call.args[0].ctype._length_)


def wipe(target: Any) -> None:
    """Fill a record or a fixed array with zeros."""
    ctypes.memset(ctypes.addressof(target), 0, ctypes.sizeof(target))


@primitive(wipe, lambda target: types.none)
def _wipe(context: Any, builder: Any, call: Any, values: Any) -> Any:
    cgutils.memset(builder, values[0], INT64(ctypes.sizeof(call.args[0].ctype)), 0)
    return context.get_dummy_value()


def copy(target: Any, source: Any) -> None:
    """Overwrite a record or a fixed array with another of the same size."""
    ctypes.memmove(ctypes.addressof(target), ctypes.addressof(source), ctypes.sizeof(target))


@primitive(copy, lambda target, source: types.none)
def _copy(context: Any, builder: Any, call: Any, values: Any) -> Any:
    _write(builder, values[0], call.args[0].ctype, "", values[1])
    return context.get_dummy_value()


def prefetch(items: Any, index: int) -> None:
    """Start fetching an item that will soon be read."""


@primitive(prefetch, lambda items, index: types.none)
def _prefetch(context: Any, builder: Any, call: Any, values: Any) -> Any:
    address, int32 = _item_address(builder, call.args[0], *values), ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [address.type, int32, int32, int32])
    for_reading, keep_close, data = int32(0), int32(3), int32(1)
    instruction = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(instruction, [address, for_reading, keep_close, data])
    return context.get_dummy_value()
