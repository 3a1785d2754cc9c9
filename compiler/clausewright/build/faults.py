"""A fault in Clausewright itself, told in one line."""

DEBUG_VARIABLE = "CLAUSEWRIGHT_DEBUG"


def describe_fault(error: Exception) -> str:
    where = ""
    frames = error.__traceback__
    while frames:
        module = frames.tb_frame.f_globals.get("__name__", "")
        if module.startswith("clausewright"):
            where = f" in {module}, line {frames.tb_lineno}"
        frames = frames.tb_next
    return f"Clausewright failed{where} ({type(error).__name__}: {error})"
