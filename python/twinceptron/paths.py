"""Writing a whole file or nothing."""

import os
import shutil
from pathlib import Path

from .errors import InputError
from .text import printable


def writable_path(path: str | os.PathLike) -> Path:
    """The file's real place, if its folder can be written in."""
    destination = Path(path).resolve()
    if not (destination.parent.is_dir() and os.access(destination.parent, os.W_OK)):
        raise InputError(f"Cannot write {printable(str(path))}: no such folder, or no permission.")
    return destination


def write_whole(text: str, path: str | os.PathLike) -> None:
    """A draft beside the file takes its name in one step."""
    destination, shown = writable_path(path), printable(str(path))
    if (replaces := destination.exists()) and not destination.is_file():
        raise InputError(f"Cannot write {shown}: it is a folder or a device.")
    draft = destination.with_name(f".{os.urandom(8).hex()}.draft")
    try:
        draft.touch(0o600 if replaces else 0o666)  # no more open than the file, even for a moment
        draft.write_bytes(text.encode())
        if replaces:
            shutil.copymode(destination, draft)
        draft.replace(destination)
    except OSError as error:
        message = f"Cannot write {shown}: {error.strerror or error}."
        if isinstance(error, PermissionError):  # as Windows says of a file that is open
            message += " Is it open in another program?"
        raise OSError(message) from error
    finally:
        draft.unlink(missing_ok=True)
