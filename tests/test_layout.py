import ast
import importlib
import pkgutil
from collections import Counter
from pathlib import Path

import polarize

PACKAGE = Path(polarize.__file__).parent


def every_node():
    for file in PACKAGE.rglob("*.py"):
        yield from ast.walk(ast.parse(file.read_text("utf-8")))


def test_no_two_classes_share_a_name():
    names = Counter(node.name for node in every_node() if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_every_kind_of_result_has_a_view():
    from polarize.reports.dispatch import view

    for module in pkgutil.walk_packages(polarize.__path__, "polarize."):
        if ".view" in module.name or module.name.startswith("polarize.cli"):
            importlib.import_module(module.name)
    kinds = set(polarize.Result.__subclasses__())
    assert kinds == {kind for kind in view.registry if polarize.Result in kind.__bases__}


def test_every_class_says_what_it_is():
    classes = (node for node in every_node() if isinstance(node, ast.ClassDef))
    assert [node.name for node in classes if not ast.get_docstring(node)] == []


def test_no_text_or_list_is_multiplied_by_a_condition():
    def is_one(node):
        is_text = isinstance(node.left, ast.Constant) and isinstance(node.left.value, str)
        return (is_text or isinstance(node.left, ast.JoinedStr | ast.List | ast.Tuple)) and (
            isinstance(node.right, ast.Compare | ast.BoolOp | ast.UnaryOp)
            or ast.unparse(node.right).startswith("bool(")
        )

    products = (n for n in every_node() if isinstance(n, ast.BinOp) and isinstance(n.op, ast.Mult))
    assert [ast.unparse(node) for node in products if is_one(node)] == []
