"""Reading and writing the user's files."""

import os
import sys
from contextlib import nullcontext

from .bad_input import BadInput

MAX_BYTES = 64_000_000


def name_of(path: str) -> str:
    return "standard input" if path == "-" else path


def read_text(path: str, encoding: str = "utf-8", option: str = "--encoding") -> str:
    """The text of a file, or of standard input for "-", with every line end as a newline."""
    name = name_of(path)
    if os.path.isdir(path):
        raise BadInput(f"{name}: this is a folder; name a file in it")
    with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
        raw = file.read(MAX_BYTES + 1)
    if len(raw) > MAX_BYTES:
        raise BadInput(f"{name}: larger than the limit of {MAX_BYTES // 10**6} MB")
    cure = (
        f"give its {option} (such as cp1252, or utf-16 from Windows PowerShell), "
        "or save a workbook or any other format as plain text"
    )
    try:
        text = raw.decode(encoding)
    except LookupError:
        raise BadInput(f"{option}: {encoding!r} is not a known text encoding") from None
    except UnicodeError as error:
        line = raw.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise BadInput(f"{name}, line {line}: not {encoding} text; {cure}") from None
    if "\0" in text:
        raise BadInput(f"{name}: not {encoding} text, as it has null bytes; {cure}")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def write_whole(path: str, content: bytes) -> None:
    """Write all of a file, or leave it as it was."""
    target = os.path.realpath(path)
    draft = f"{target}.{os.getpid()}.part"
    try:
        with open(draft, "xb") as file:
            file.write(content)
        if os.path.exists(target):
            os.chmod(draft, os.stat(target).st_mode)
        os.replace(draft, target)
    except OSError as error:
        raise BadInput(f"{path}: cannot write it: {error.strerror}") from None
    finally:
        if os.path.exists(draft):
            os.remove(draft)
