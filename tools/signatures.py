"""Describe a public function or class in Markdown, from its docstring and the comments beside its parameters."""

import ast
import inspect
import re
import tokenize
from collections.abc import Iterable, Iterator
from io import StringIO
from typing import Any


def table(header: str, rows: Iterable[list[str]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows]
    return "\n".join([header, "|---" * (header.count("|") - 1) + "|", *lines]) if lines else ""


def code(node: ast.expr | None) -> str:
    return "" if node is None else f"`{ast.unparse(node)}`"


def is_property(function: ast.FunctionDef) -> bool:
    return any(ast.unparse(decorator).endswith("property") for decorator in function.decorator_list)


def parameters_of(function: ast.FunctionDef) -> Iterator[tuple[str, ast.arg, ast.expr | None]]:
    """Each parameter as it is written, with its node and its default."""
    arguments = function.args
    positional = arguments.posonlyargs + arguments.args
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults
    pairs = zip(positional + arguments.kwonlyargs, [*defaults, *arguments.kw_defaults], strict=True)
    yield from ((node.arg, node, default) for node, default in pairs if node.arg != "self")
    if arguments.kwarg:
        yield f"**{arguments.kwarg.arg}", arguments.kwarg, None


def call_of(name: str, function: ast.FunctionDef) -> str:
    """The signature, without types."""
    parts = []
    for written, node, default in parameters_of(function):
        if function.args.kwonlyargs[:1] == [node]:
            parts.append("*")
        parts.append(written if default is None else f"{written}={ast.unparse(default)}")
    return f"```python\n{name}({', '.join(parts)})\n```"


class Definition:
    """The source of one public name."""

    def __init__(self, thing: Any) -> None:
        source = inspect.getsource(thing)
        tokens = tokenize.generate_tokens(StringIO(source).readline)
        self.comments = {
            token.start[0]: token.string.lstrip("# ") for token in tokens if token.type == tokenize.COMMENT
        }
        (node,) = ast.parse(source).body
        assert isinstance(node, ast.FunctionDef | ast.ClassDef)
        self.node = node
        self.summary, _, self.details = (ast.get_docstring(node) or "").partition("\n\n")

    def comment_on(self, node: ast.expr | ast.arg | ast.stmt) -> str:
        comment = self.comments.get(node.end_lineno or 0, "")
        if comment.startswith(("type:", "noqa")):
            return ""
        # A quoted value goes into code type, where its quotes stay straight and can be copied.
        return re.sub(r'`[^`]*`|"[^"]*"', lambda found: f"`{found[0].strip('`')}`", comment)

    def function_parts(self, name: str, function: ast.FunctionDef) -> Iterator[str]:
        yield call_of(name, function)
        rows = [
            [f"`{written}`", comment]
            for written, node, default in parameters_of(function)
            if (comment := self.comment_on(default or node))
        ]
        yield table("| parameter | is |", rows)
        if function.returns and ast.unparse(function.returns) != "None":
            comment = self.comment_on(function.returns)
            yield f"**Returns** {code(function.returns)}" + (f": {comment}." if comment else ".")

    def attributes(self) -> Iterator[list[str]]:
        for member in self.node.body:
            if isinstance(member, ast.FunctionDef) and is_property(member):
                name, text = member.name, ast.get_docstring(member)
            elif isinstance(member, ast.AnnAssign):
                name, text = ast.unparse(member.target), self.comment_on(member)
            else:
                continue
            if text and not name.startswith("_"):
                yield [f"`{name}`", text]

    def methods(self) -> Iterator[str]:
        for member in self.node.body:
            if not isinstance(member, ast.FunctionDef) or is_property(member) or member.name.startswith("_"):
                continue
            if text := ast.get_docstring(member):
                yield from (f"### `{member.name}()`", text, *self.function_parts(member.name, member))

    def is_users_constructor(self, member: ast.stmt) -> bool:
        """Users make an object themselves only if its constructor's parameters are described."""
        if not isinstance(member, ast.FunctionDef) or member.name != "__init__":
            return False
        return any(self.comment_on(default or node) for _, node, default in parameters_of(member))

    def top(self, with_attributes: bool) -> Iterator[str]:
        """What stands under the title: the call and its parameters, and a class's attributes."""
        function = next(filter(self.is_users_constructor, self.node.body), self.node)
        if isinstance(function, ast.FunctionDef):
            yield from self.function_parts(f"mn.{self.node.name}", function)
        yield self.details
        if isinstance(self.node, ast.ClassDef) and with_attributes:
            yield table("| attribute | holds |", self.attributes())
