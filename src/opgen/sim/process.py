"""A process that runs operator code, and the socket over which it asks for kernels and reports faults."""

import os
import socket
import subprocess
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.errors import InputError
from opgen.sim.build import Builder
from opgen.sim.faults import read_fault
from opgen.sim.kernels import Kernel
from opgen.sim.wire import DTYPES_BY_CODE, INTEGER, Reader, pack

_Stream = int | IO[bytes]
_STANDARD_ERROR = 2


@dataclass(frozen=True)
class Setting:
    """What every process of one operator on one chip is started with. `time_limit` is in seconds of CPU time."""

    builder: Builder
    soc: Soc
    time_limit: float
    find_kernel: Callable[[Sequence[DType | None], int], Kernel]


class Process:
    """Unless it is given other streams, what the operator prints goes to standard error."""

    def __init__(
        self,
        setting: Setting,
        command: Sequence[str | Path],
        streams: tuple[_Stream, _Stream, _Stream] = (subprocess.DEVNULL, _STANDARD_ERROR, _STANDARD_ERROR),
        cwd: Path | None = None,
        env: Mapping[str, str] | None = None,
    ) -> None:
        self._setting = setting
        self._socket, far_end = socket.socketpair()
        variables = {
            "OPGEN_SIM_CHANNEL": str(far_end.fileno()),
            "OPGEN_SIM_PLATFORM": f"{setting.soc} {setting.soc.cores} {setting.soc.ub_bytes}",
            "OPGEN_SIM_TIME_LIMIT": str(setting.time_limit),
        }
        try:
            self.child = subprocess.Popen(
                command,
                stdin=streams[0],
                stdout=streams[1],
                stderr=streams[2],
                cwd=cwd,
                env={**os.environ, **(env or {}), **variables},
                pass_fds=[far_end.fileno()],
            )
        except OSError as error:
            self._socket.close()
            fix = "set OPGEN_CACHE to a folder from which programs may run"
            raise InputError(f"cannot start {command[0]}: {error.strerror}", fix=fix) from error
        finally:
            far_end.close()

    def send(self, values: Iterable[int | str | bytes], files: Sequence[int] = ()) -> None:
        frame = pack([pack(values)])
        # If the process has died, `receive` finds out why.
        with suppress(ConnectionError):
            sent = socket.send_fds(self._socket, [frame], files) if files else 0
            if sent < len(frame):
                self._socket.sendall(frame[sent:])

    def receive(self, timeout: float | None = None) -> Reader | None:
        """The next reply, or None once the process has ended. Meanwhile kernels are supplied and faults are raised."""
        self._socket.settimeout(timeout)
        while (header := self._read(INTEGER.size)) and (frame := self._read(INTEGER.unpack(header)[0])):
            message = Reader(frame)
            match message.text():
                case "fault":
                    raise read_fault(message, self._setting.builder)
                case "kernel":
                    self._supply_kernel(message)
                case _:
                    return message
        return None

    def stop(self) -> None:
        self._socket.close()
        self.child.kill()
        self.child.wait()

    def _supply_kernel(self, request: Reader) -> None:
        key = request.unsigned()
        dtypes = []
        while request:
            dtypes.append(DTYPES_BY_CODE.get(request.integer()))
        kernel = self._setting.find_kernel(dtypes, key)
        arch = self._setting.soc.family.npu_arch
        self.send([os.fsencode(kernel.library), kernel.symbol, arch, kernel.auto_sync, kernel.generated, kernel.type])

    def _read(self, size: int) -> bytes | None:
        data = b""
        with suppress(ConnectionError):
            while len(data) < size and (part := self._socket.recv(size - len(data))):
                data += part
        return data if len(data) == size else None
