"""The `linreg` command, which is also `python -m linreg`."""

import gc
import sys


def main() -> int:
    """Run one command. A process this short gains little from collecting garbage early or last."""
    gc.set_threshold(100_000)
    from linreg import cli

    status = cli.main()
    gc.freeze()
    return status


if __name__ == "__main__":
    sys.exit(main())
