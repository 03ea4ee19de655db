"""Runs the bundler's passes in order, to make bytecode or lean source. See docs/bundler.md."""

import re
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools import CommandError
from tools.bundler import layout, pieces, strings
from tools.bundler.bytecode import without_inner_lines, without_padding
from tools.bundler.effects import Effects
from tools.bundler.folding import fold
from tools.bundler.listing import NAMES_FILE, names_in
from tools.bundler.merging import joined, redirect_imports
from tools.bundler.modules import Files, Module
from tools.bundler.names import short_names
from tools.bundler.program import Program
from tools.bundler.reflection import Reflection
from tools.bundler.renaming import Renamer
from tools.bundler.writing import source_of

__all__ = ["Files", "Place", "compiled", "folded", "lean_source", "names_for", "plain_bytecode"]

Place = tuple[str, int]  # a file of the source, and a line


def compiled(files: Files, magic: bytes, scripts: Files) -> Files:
    """Return the files with their modules as squeezed bytecode. `scripts` are only read.

    `magic` is the first byte, in which alone CircuitPython's bytecode differs from MicroPython's.
    """
    program, reflection = _folded_program(files, scripts)
    groups, spared = joined(program), strings.compared_by_identity(program)
    Renamer(program, reflection, is_source=False).rename_all()
    sources = {library.path: files[library.path] for library in program.libraries}
    for path, parts in groups.items():
        strings.pool(parts, spared)
        for part in parts:
            strings.pad(part, spared, path in layout.RESIDENT)
            redirect_imports(program.hosts, part)
        if not _is_empty_package(parts[0], [program.hosts.by_path.get(at, at) for at in files]):
            sources[path] = b"".join(map(source_of, parts))

    def place_of(path: str, line: int) -> Place:
        lines = _lines_of(groups.get(path, []))
        return lines[line - 1] if line <= len(lines) else (path, line)

    result = _without_modules(files)
    own_paths = {short: path for path, short in program.hosts.moved.items()}
    for path, code in _compile_all(sources, place_of).items():
        code = without_padding(code, strings.PADDING.encode()) if path in groups else code
        code = code if keeps_its_lines(own_paths.get(path, path)) else without_inner_lines(code)
        result[path.removesuffix(".py") + ".mpy"] = magic + code[1:]
    return result | {NAMES_FILE: names_in(result)}


def plain_bytecode(files: Files, magic: bytes) -> Files:
    """Return the files with each module compiled as it is written, to compare a bundle with."""
    sources = {path: data for path, data in files.items() if path.endswith(".py")}
    result = _without_modules(files)
    for path, code in _compile_all(sources, lambda path, line: (path, line)).items():
        result[path.removesuffix(".py") + ".mpy"] = magic + code[1:]
    return result | {NAMES_FILE: names_in(result)}


def lean_source(files: Files, scripts: Files) -> Files:
    """Return the files with their modules as squeezed source, for the badge to compile."""
    program, reflection = _folded_program(files, scripts, is_source=True)
    result = _without_modules(files) | {each.path: files[each.path] for each in program.libraries}
    for path, lines in _source_lines(program, reflection, files).items():
        result[path] = b"".join(text for _, text in lines) + _early_import(program, path)
        if _is_cut(path):
            most = pieces.LONG if path in layout.LONG_PIECES else pieces.SHORT
            result[path] = pieces.cut(result[path], most)
    return result | {NAMES_FILE: names_in(result)}


def _source_lines(
    program: Program, reflection: Reflection, files: Files
) -> dict[str, list[tuple[Place, bytes]]]:
    """Squeeze the program, and return each line of each module to ship, with where it came from."""
    groups, spared = joined(program), strings.compared_by_identity(program)
    for path in filter(_is_cut, groups):
        for part in groups[path]:
            pieces.spell_out_super(program, part)
    Renamer(program, reflection, is_source=True).rename_all()
    result = {}
    for path, parts in groups.items():
        if parts[0].is_private:
            strings.pool(parts, spared, by_name=True)
        for part in parts:
            if part.is_private:
                strings.slice_short(part, spared)
            redirect_imports(program.hosts, part)
        if not _is_empty_package(parts[0], files):
            result[path] = [
                ((part.path, min(number, part.line_count)), text)
                for part in parts
                for number, text in enumerate(source_of(part).splitlines(keepends=True), 1)
                if text.strip()
            ]
            if _is_cut(path):
                order = pieces.longest_first([text for _, text in result[path]])
                result[path] = [result[path][at] for at in order]
    return result


def folded(files: Files) -> Files:
    """Return our modules as source without annotations and constants, but with their names."""
    program, _ = _folded_program(files, {})
    return {module.path: source_of(module) for module in program.ours.values()}


def names_for(files: Files, scripts: Files, is_source: bool = False) -> dict[str, str]:
    """Return the short name of each global and attribute that has one."""
    return short_names(*_folded_program(files, scripts, is_source), is_source)


def names_and_lines(
    files: Files, scripts: Files, is_source: bool
) -> tuple[dict[str, str], dict[str, list[Place]]]:
    """Return the short names, and for each shipped module where each of its lines came from."""
    program, reflection = _folded_program(files, scripts, is_source)
    short = short_names(program, reflection, is_source)
    if is_source:
        shipped = _source_lines(program, reflection, files)
        return short, {path: [place for place, _ in lines] for path, lines in shipped.items()}
    return short, {path: _lines_of(parts) for path, parts in joined(program).items()}


def keeps_its_lines(path: str) -> bool:
    """Return whether the compiled module has every line number, or only each function's first."""
    return path.startswith(layout.KEEP_LINE_NUMBERS)


def _folded_program(
    files: Files, scripts: Files, is_source: bool = False
) -> tuple[Program, Reflection]:
    program = Program(files, scripts, is_source)
    reflection = Reflection(program)
    fold(program, reflection)
    return program, reflection


def _is_cut(path: str) -> bool:
    return not path.startswith(layout.PUBLIC + layout.COMPILED_WHOLE)


def _early_import(program: Program, path: str) -> bytes:
    """Return the line that loads another module after this one, if the layout asks for it."""
    name = layout.LOADED_EARLY.get(path)
    if name and (name not in program.ours or name in Effects(program).modules()):
        advice = "take it out of LOADED_EARLY in tools/bundler/layout.py"
        raise CommandError(f"{path}:1: {name} is missing, or its import has an effect: {advice}")
    return f"__import__({program.hosts.of(name)!r})\n".encode() if name else b""


def _lines_of(parts: list[Module]) -> list[Place]:
    return [(part.path, line + 1) for part in parts for line in range(part.line_count)]


def _without_modules(files: Files) -> Files:
    return {path: data for path, data in files.items() if not path.endswith(".py")}


def _is_empty_package(module: Module, files: Iterable[str]) -> bool:
    """A bare folder is a package too, and takes less heap. But only other files make the folder."""
    folder, _, name = module.path.rpartition("/")
    others = (path for path in files if not path.endswith("/__init__.py"))
    is_empty = name == "__init__.py" and not module.tree.body
    return is_empty and any(path.startswith(folder + "/") for path in others)


def _compile_all(sources: Files, place_of: Callable[[str, int], Place]) -> Files:
    import mpy_cross  # not above: some computers have no wheel of it

    def compile_one(name: str) -> bytes:
        path = Path(scratch, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(sources[name])
        # Tracebacks name the file by its stem, which the heap already holds as the module's name.
        process = mpy_cross.run("-s", path.stem, str(path), stderr=subprocess.PIPE)
        errors = process.communicate()[1].decode(errors="replace").strip()
        if process.returncode:
            line = re.search(r", line (\d+)", errors)
            file, number = place_of(name, int(line[1]) if line else 1)
            reason = errors.rpartition("\n")[2]
            raise CommandError(f"{file}:{number}: write this another way for the badge: {reason}")
        return path.with_suffix(".mpy").read_bytes()

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        return dict(zip(sources, pool.map(compile_one, sources), strict=True))
