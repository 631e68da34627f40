import shutil

import pytest

from config.engine.database import ConfigDB
from config.engine.diagnostics import ConfigError
from config.engine.workbook.exporting import export_tables
from config.engine.workbook.importing import import_into
from tests.config.engine.workbook.zoo import Zoo, contents, opened


class Desk:
    """A copy of the zoo's tables, and their workbook."""

    def __init__(self, place):
        self.folder, self.book = shutil.copytree(Zoo.shipped(), place / "zoo"), place / "zoo.xlsx"
        self.animals = self.folder / "animal.toml"

    def export(self):
        (database := ConfigDB(Zoo)).load_tables(self.folder)
        export_tables(database, self.book, [])

    def imported(self):
        """What it says has changed."""
        return [str(each) for each in import_into(Zoo, self.book, self.folder).changes()]

    def refused(self):
        """The errors, once it is seen that no file has changed."""
        before = contents(self.folder)
        with pytest.raises(ConfigError) as caught:
            self.imported()
        assert contents(self.folder) == before
        return [each for each in caught.value.diagnostics if each.severity == "error"]


@pytest.fixture(scope="session")
def exported_zoo(tmp_path_factory):
    """Without the help on its cells, which makes openpyxl slow."""
    (desk := Desk(tmp_path_factory.mktemp("exported"))).export()
    with opened(desk.book) as book:
        for sheet in book:
            sheet.data_validations.dataValidation, sheet.legacy_drawing = [], None
            for header in sheet[1]:
                header.comment = None
    return desk.book


@pytest.fixture
def desk(tmp_path, exported_zoo):
    shutil.copy(exported_zoo, (desk := Desk(tmp_path)).book)
    return desk
