"""Writing a file so that a failure leaves what was there before."""

import os

from linreg.errors import LinregError


def write_file(path: str | os.PathLike[str], content: bytes) -> None:
    """Write beside the file, then swap the two in one step. A device is written to directly.

    >>> write_file(os.devnull, b"gone")
    """
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:
                device.write(content)
        else:
            _swap_in(os.path.realpath(path), content)
    except OSError as error:
        raise LinregError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None


def _swap_in(path: str, content: bytes) -> None:
    draft = f"{path}.{os.getpid()}.part"
    try:
        with open(draft, "xb") as file:
            file.write(content)
        if os.path.exists(path):
            os.chmod(draft, os.stat(path).st_mode)
        os.replace(draft, path)
    finally:
        if os.path.exists(draft):
            os.remove(draft)
