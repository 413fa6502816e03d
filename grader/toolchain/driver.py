"""Asks the NVIDIA driver about this machine's cards. It needs no toolkit."""

import ctypes
from dataclasses import dataclass
from pathlib import Path
from uuid import UUID

# Of CUdevice_attribute.
_COMPUTE_MODE, _MAJOR_VERSION, _MINOR_VERSION = 20, 75, 76
_VIRTUAL_MEMORY_MANAGEMENT, _FILE_DESCRIPTOR_HANDLES = 102, 103


class NoGpuError(Exception):
    """Says why there is no GPU to grade on."""


@dataclass(frozen=True)
class Card:
    """A GPU, or one MIG slice of a GPU."""

    name: str
    arch: int
    memory_bytes: int
    uuid: UUID
    is_slice: bool
    is_exclusive: bool  # its compute mode admits one process, or none
    can_share_memory: bool  # between processes
    driver_major: int  # the newest CUDA whose programs the driver runs
    driver_folder: Path

    @property
    def selector(self) -> str:
        """Its name in CUDA_VISIBLE_DEVICES."""
        return f"{'MIG' if self.is_slice else 'GPU'}-{self.uuid}"


def device_nodes() -> list[Path]:
    return sorted([*Path("/dev").glob("nvidia*"), *Path("/dev").glob("dxg")])


def find_card(ordinal: int = 0) -> Card:
    """One of those that CUDA_VISIBLE_DEVICES allows. Raises NoGpuError."""
    if not device_nodes():
        raise NoGpuError("this machine has no NVIDIA device")
    _call("cuInit", 0)
    device = _number("cuDeviceGet", ordinal)
    name, memory = ctypes.create_string_buffer(256), ctypes.c_size_t()
    _call("cuDeviceGetName", name, len(name), device)
    _call("cuDeviceTotalMem_v2", ctypes.byref(memory), device)

    def attribute(number: int) -> int:
        return _number("cuDeviceGetAttribute", number, device)

    # For a slice, the older function names the whole card.
    uuid, whole_card = _uuid("cuDeviceGetUuid_v2", device), _uuid("cuDeviceGetUuid", device)
    return Card(
        name=name.value.decode(),
        arch=10 * attribute(_MAJOR_VERSION) + attribute(_MINOR_VERSION),
        memory_bytes=memory.value,
        uuid=uuid,
        is_slice=uuid != whole_card,
        is_exclusive=attribute(_COMPUTE_MODE) != 0,
        can_share_memory=all(
            map(attribute, (_VIRTUAL_MEMORY_MANAGEMENT, _FILE_DESCRIPTOR_HANDLES))
        ),
        driver_major=_number("cuDriverGetVersion") // 1000,
        driver_folder=_driver_folder(),
    )


def count_cards() -> int:
    """Once `find_card` has found one."""
    return _number("cuDeviceGetCount")


def _call(function: str, *arguments: object) -> None:
    try:
        driver = ctypes.CDLL("libcuda.so.1")
        code = driver[function](*arguments)
    except OSError as error:
        raise NoGpuError(f"the NVIDIA driver's library did not load: {error}") from error
    except AttributeError as error:
        raise NoGpuError(f"the NVIDIA driver is too old to have {function}") from error
    if code:
        text = ctypes.c_char_p()
        driver.cuGetErrorString(code, ctypes.byref(text))
        raise NoGpuError(f"the NVIDIA driver says: {(text.value or b'error').decode()} ({code})")


def _number(function: str, *arguments: object) -> int:
    result = ctypes.c_int()
    _call(function, ctypes.byref(result), *arguments)
    return result.value


def _uuid(function: str, device: int) -> UUID:
    result = ctypes.create_string_buffer(16)
    _call(function, result, device)
    return UUID(bytes=result.raw)


def _driver_folder() -> Path:
    """Where the library just loaded lies. Containers keep it off the usual paths."""
    mapped = [
        line.split(maxsplit=5)[-1] for line in Path("/proc/self/maps").read_text().splitlines()
    ]
    return next(Path(file).parent for file in mapped if Path(file).name.startswith("libcuda.so"))
