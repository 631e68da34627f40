"""A designer's folder of tables, with the workbook that it is exported to and imported from."""

import shutil

import pytest

from config.engine.database import ConfigDB
from config.engine.diagnostics import ConfigError
from config.engine.workbook.exporting import export_tables
from config.engine.workbook.importing import import_into
from tests.config.engine.workbook.zoo import Zoo
from tests.folders import contents_by_name


class Desk:
    """A copy of the zoo's tables, and their workbook."""

    def __init__(self, place):
        self.folder, self.book = shutil.copytree(Zoo.shipped(), place / "zoo"), place / "zoo.xlsx"
        self.animals = self.folder / "animal.toml"

    def export(self):
        (database := ConfigDB(Zoo)).load_tables(self.folder)
        export_tables(database, self.book, [])

    def imported(self):
        """Import the workbook, and return the changes that the import reports."""
        return [str(each) for each in import_into(Zoo, self.book, self.folder).changes()]

    def refused(self):
        """Check that an import fails and changes no file, and return its errors."""
        before = contents_by_name(self.folder)
        with pytest.raises(ConfigError) as caught:
            self.imported()
        assert contents_by_name(self.folder) == before
        return [each for each in caught.value.diagnostics if each.severity == "error"]
