"""The command line."""

import gc
import sys


def main() -> int:
    from clausewright.cli.failures import guarded

    return guarded(lambda: _dispatch(sys.argv[1:]))


def _dispatch(arguments: list[str]) -> int:
    # These run on every commit, and loading click would take longer than the rest of their work.
    if arguments in (["check"], ["check", "--staged"], ["compile"]):
        gc.disable()
        from clausewright.cli.building import run_check, run_compile

        status = run_compile() if arguments[0] == "compile" else run_check(staged="--staged" in arguments)
        gc.freeze()  # or Python looks through every object once more as it exits
        return status

    from clausewright.cli.group import group

    return group.main(arguments, prog_name="clausewright")
