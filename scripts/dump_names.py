"""Print the public names of the checkout in the working folder, with their arguments.

Run in a release's checkout, it gives the list that tests/test_compat.py holds later versions to.
"""

import ast
import sys
from pathlib import Path

PACKAGES = ("bot", "benchmarks")


def arguments(function):
    given = function.args
    named = [one.arg for one in given.args if one.arg not in ("self", "cls")]
    return " ".join([*named, *(f"{one.arg}=" for one in given.kwonlyargs)])


def names(body, prefix=""):
    """`name` for a value or attribute, and `name(positional keyword=)` for a function."""
    for node in body:
        match node:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                if name == "__init__" or not name.startswith("_"):
                    is_property = any("property" in ast.unparse(one) for one in node.decorator_list)
                    yield prefix + name + ("" if is_property else f"({arguments(node)})")
            case ast.ClassDef(name=name) if not name.startswith("_"):
                yield name
                yield from names(node.body, f"{name}.")
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                if not name.startswith("_") and name not in ("log", "T"):
                    yield prefix + name


def main():
    for path in sorted(path for package in PACKAGES for path in Path(package).rglob("*.py")):
        module = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
        found = names(ast.parse(path.read_text(encoding="utf-8")).body)
        sys.stdout.write(f"{module}: {', '.join(found)}".rstrip() + "\n")


if __name__ == "__main__":
    main()
