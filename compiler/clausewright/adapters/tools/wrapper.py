"""`clausewright.tool`: an agent's own tool, recorded and stubbed in a test and untouched in production."""

import functools
import inspect
from collections.abc import Callable, Collection
from typing import Any, TypeVar, overload

from clausewright.adapters.tools import routing
from clausewright.model.agent import ToolError

Function = TypeVar("Function", bound=Callable[..., Any])


@overload
def tool(function: Function, /) -> Function: ...
@overload
def tool(
    *,
    name: str | None = None,
    ignore: Collection[str] = (),
    convert: Callable[[Any], Any] | None = None,
    error: Callable[[str], Exception] = ToolError,
) -> Callable[[Function], Function]: ...
def tool(
    function: Callable[..., Any] | None = None,
    /,
    *,
    name: str | None = None,
    ignore: Collection[str] = (),
    convert: Callable[[Any], Any] | None = None,
    error: Callable[[str], Exception] = ToolError,
) -> Any:
    """Under the harness, the function itself runs only if it is `read_only` and has no stub.

    `name` is the tool's name in suite.yaml. `ignore` lists parameters that are not arguments, such as a
    framework's context. `convert` turns a stub's JSON into what the function would return, and `error`
    makes the exception that a failing stub raises.
    """

    def wrap(real: Callable[..., Any]) -> Callable[..., Any]:
        tool_name = name or real.__name__
        signature = inspect.signature(real)
        hidden = {"self", "cls", *([ignore] if isinstance(ignore, str) else ignore)}

        def stubbed(tools: routing.Tools, arguments: dict[str, Any]) -> Any:
            try:
                result = tools.call(tool_name, **arguments)
            except ToolError as failure:
                raise error(str(failure)) from None
            return convert(result) if convert and result is not None else result

        @functools.wraps(real)
        def plain(*args: Any, **kwargs: Any) -> Any:
            tools = routing.find_tools(tool_name)
            if tools is None:
                return real(*args, **kwargs)
            arguments = _arguments(signature.bind(*args, **kwargs), hidden)
            if not tools.may_run(tool_name):
                return stubbed(tools, arguments)
            with tools.watch(tool_name, arguments) as record:
                return record(real(*args, **kwargs))

        @functools.wraps(real)
        async def awaited(*args: Any, **kwargs: Any) -> Any:
            tools = routing.find_tools(tool_name)
            if tools is None:
                return await real(*args, **kwargs)
            arguments = _arguments(signature.bind(*args, **kwargs), hidden)
            if not tools.may_run(tool_name):
                return stubbed(tools, arguments)
            with tools.watch(tool_name, arguments) as record:
                return record(await real(*args, **kwargs))

        return awaited if inspect.iscoroutinefunction(real) else plain

    return wrap if function is None else wrap(function)


def _arguments(bound: inspect.BoundArguments, hidden: set[str]) -> dict[str, Any]:
    """By name, with the defaults that would take effect, since a rule on an amount covers its default."""
    arguments = {}
    for name, parameter in bound.signature.parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            arguments.update(bound.arguments.get(name, {}))
        elif name in bound.arguments:
            arguments[name] = bound.arguments[name]
        elif parameter.default is not parameter.empty and parameter.default is not None:
            arguments[name] = parameter.default
    return {name: value for name, value in arguments.items() if name not in hidden}
