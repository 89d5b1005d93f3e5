import json
from contextlib import chdir

from click.testing import CliRunner
from pypdf import PdfReader

from grader.cli import regrader

DATA = "x,y\n1,2\n2,5\n3,5\n4,9\n"


def solve(folder, *options):
    (folder / "d.csv").write_text(DATA)
    with chdir(folder):
        return CliRunner().invoke(regrader, ["solve", "d.csv", "--formula", "y ~ x", *options], catch_exceptions=False)


def test_the_pdf_has_commas_while_json_keeps_points(tmp_path):
    result = solve(tmp_path, "--pdf", "out/d.pdf", "--json", "--decimal-comma", "--style", "Minitab")
    assert json.loads(result.stdout)["coef"] == [0, 2.1]
    assert "y = 0 + 2,1 x" in PdfReader(tmp_path / "out/d.pdf").pages[0].extract_text()


def test_the_pdf_never_replaces_the_data(tmp_path):
    result = solve(tmp_path, "--pdf", "d.csv")
    assert (result.exit_code, (tmp_path / "d.csv").read_text()) == (2, DATA)
    assert "ends in .pdf" in result.stderr
