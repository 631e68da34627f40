import shutil

import pytest

from tests.config.engine.workbook.desk import Desk
from tests.config.engine.workbook.zoo import opened


@pytest.fixture(scope="session")
def exported_zoo(tmp_path_factory):
    """The zoo's workbook, without the help on its cells, which makes openpyxl slow."""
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
