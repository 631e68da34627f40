"""Takes workbooks through a real spreadsheet program: python -m tests.libreoffice [FOLDER]

It needs `soffice`. In FOLDER it leaves the sheets as drawn, in a PDF, and the samples that
tests/config/engine/workbook/saved keeps.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.config.engine.workbook.desk import Desk
from tests.config.engine.workbook.zoo import cell, opened, type_in
from tests.folders import contents_by_name, copy_of_shipped
from tests.processes import tessera

A_PAGE_A_SHEET = 'pdf:calc_pdf_Export:{"SinglePageSheets":{"type":"boolean","value":"true"}}'


def saved_as(book, form):
    """The workbook, once LibreOffice has opened it and saved it."""
    folder, profile = book.parent / "saved", (book.parent / "profile").as_uri()
    words = [f"-env:UserInstallation={profile}", "--headless", "--convert-to", form]
    subprocess.run(["soffice", *words, "--outdir", folder, book], check=True, capture_output=True)
    return folder / f"{book.stem}.{form.partition(':')[0]}"


def imported(book, place):
    """The lines that it changes in a copy of the shipped tables, and what it says is wrong."""
    shutil.rmtree(place / "tables", ignore_errors=True)
    before = contents_by_name(folder := copy_of_shipped(place))
    done = tessera("config", "import", book, "--into", folder, TESSERA_HOME=place / "home")
    files = (
        zip(before[name].split(b"\n"), data.split(b"\n"), strict=True)
        for name, data in contents_by_name(folder).items()
    )
    return [new.decode() for lines in files for old, new in lines if old != new], done.stderr


def trials(place):
    """Each is a sentence, and whether it is true."""
    for form in ("xlsx", "ods"):
        book = place / f"for-{form}.xlsx"
        tessera("config", "export", book)
        yield f"{form}: no edit changes no byte", imported(saved_as(book, form), place) == ([], "")
        type_in(book, "defense_enemy", 2, hp="=7*11")
        result = imported(saved_as(book, form), place)
        yield f"{form}: a formula changes one line", result == (["hp = 77"], "")
        type_in(book, "defense_enemy", 2, hp=78, display_name="=1/0")
        lines, errors = imported(saved_as(book, form), place)
        yield f"{form}: an error is named by its cell", not lines and "defense_enemy!C2" in errors
        with opened(book) as sheets:
            cell(sheets["defense_enemy"], 2, "display_name").data_type = "s"
        result = imported(saved_as(book, form), place)
        yield f"{form}: text stays text", result == (['display_name = "=1/0"', "hp = 78"], "")


def samples(place):
    tessera("config", "export", place / "sheets.xlsx")
    yield saved_as(place / "sheets.xlsx", A_PAGE_A_SHEET)
    (desk := Desk(place)).export()
    edited, spoilt = (shutil.copy(desk.book, place / f"{n}.xlsx") for n in ("edited", "spoilt"))
    with opened(edited) as book:
        asleep = cell(book["animal"], 2, "asleep")
        asleep.value, asleep.number_format = 0.45, "0%"
        cell(book["animal"], 3, "tame").value = False
        cell(book["animal"], 4, "legs").value = "=D3-1"
    with opened(spoilt) as book:
        cell(book["animal"], 2, "asleep").value = "=1/0"
        book["animal"].merge_cells("E2:E3")
    yield from (saved_as(edited, "xlsx"), saved_as(edited, "ods"), saved_as(spoilt, "ods"))


def main(folder=None):
    if not shutil.which("soffice"):
        return "This needs LibreOffice. On Debian: apt-get install libreoffice-calc-nogui"
    faults = 0
    with TemporaryDirectory() as place:
        for sentence, holds in trials(Path(place)):
            print("ok   " if holds else "WRONG", sentence, flush=True)
            faults += not holds
        if folder:
            Path(folder).mkdir(exist_ok=True)
            for file in samples(Path(place)):
                shutil.copy(file, folder)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
