"""A result as it shows itself in a notebook."""

from polarize.core.result import Result
from polarize.reports.page import templates
from polarize.reports.views import report_of


def notebook_html(result: Result) -> str:
    template = templates().get_template("notebook.html")
    return template.render(report=report_of(result), table_names=result.table_names)
