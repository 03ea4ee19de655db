"""The firmware ELF: its flash contents and its function names."""

from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from tools.emulator.outcome import BadInput

VECTOR_TABLE = 0x4000  # the bootloader, which is not run, sits below it
CODE_END = 0x7E000  # microcontroller.nvm sits above it


class Firmware:
    def __init__(self, path: Path) -> None:
        self.image = bytearray(b"\xff" * CODE_END)
        self._functions: list[tuple[int, str]] = []
        try:
            with path.open("rb") as file:
                self._load(ELFFile(file))
        except (OSError, ELFError) as error:
            raise BadInput(f"cannot read {path} as an ELF file: {error}") from error

    def _load(self, elf: ELFFile) -> None:
        symbols = elf.get_section_by_name(".symtab")
        if elf["e_machine"] != "EM_ARM" or not isinstance(symbols, SymbolTableSection):
            raise BadInput("the firmware must be an ARM ELF with its symbols")
        for segment in elf.iter_segments("PT_LOAD"):
            start, data = segment["p_paddr"], segment.data()
            if start == 0:  # some linkers load the ELF's own headers, where the bootloader is
                start, data = VECTOR_TABLE, data[VECTOR_TABLE:]
            if data and not VECTOR_TABLE <= start <= CODE_END - len(data):
                raise BadInput("the firmware does not fit the PyBadge's flash layout")
            self.image[start : start + len(data)] = data
        for symbol in symbols.iter_symbols():
            if symbol["st_info"]["type"] == "STT_FUNC":
                name = symbol.name.partition(".")[0]  # drop suffixes such as .lto_priv.0
                self._functions.append((symbol["st_value"] & ~1, name))

    def vector(self, index: int) -> int:
        start = VECTOR_TABLE + 4 * index
        return int.from_bytes(self.image[start : start + 4], "little")

    def address_of(self, function: str) -> int:
        addresses = [address for address, name in self._functions if name == function]
        if len(addresses) != 1:
            raise BadInput(f"the firmware must have exactly one function named {function}")
        return addresses[0]

    def function_at(self, address: int) -> str:
        below = (entry for entry in self._functions if entry[0] <= address)
        return max(below, default=(0, "no function"))[1]
