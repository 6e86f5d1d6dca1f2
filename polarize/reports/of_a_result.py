"""What a result's own methods do: show it in a notebook, and save its report."""

from polarize.core.result import Result
from polarize.files import paths, writing
from polarize.files.report_folder import write_report
from polarize.reports.dispatch import report_of
from polarize.reports.folder import contents
from polarize.reports.page import templates


def notebook_html(result: Result) -> str:
    template = templates().get_template("notebook.html")
    return template.render(report=report_of(result), table_names=result.table_names)


def save_report(result: Result, folder: paths.FilePath) -> None:
    writing.check_writable(home := paths.locate(folder))
    write_report(home, contents(result, report_of(result)))
