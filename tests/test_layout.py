import ast
from collections import Counter
from pathlib import Path

import polarize

PACKAGE = Path(polarize.__file__).parent


def test_no_two_classes_share_a_name():
    modules = (ast.parse(file.read_text("utf-8")) for file in PACKAGE.rglob("*.py"))
    names = Counter(
        n.name for module in modules for n in module.body if isinstance(n, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_every_kind_of_result_has_a_view():
    from polarize.reports.views import report_of, view

    report_of(polarize.toy.limit(1))
    assert set(polarize.Result.__subclasses__()) == set(view.registry) - {object}
