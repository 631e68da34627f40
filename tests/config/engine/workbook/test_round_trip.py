"""Edits made in a workbook, and what they do to the files."""

import pytest

from config.api import TableChanges
from config.engine.database import ConfigDB
from config.engine.debug import DebugConfigDB
from config.engine.tools.authoring import migrate_folder
from config.engine.workbook.exporting import export_tables
from config.engine.workbook.importing import import_as_mod, import_into
from ecs.api import Migration
from ecs.errors import FileError
from tests.config.engine.workbook.zoo import Zoo, cell, opened, replace_in, type_in
from tests.folders import contents_by_name

SHIPPED = contents_by_name(Zoo.shipped())


def test_no_edit_changes_no_byte_and_writes_nothing(desk, home):
    desk.export()
    assert desk.imported() == []
    assert contents_by_name(desk.folder) == SHIPPED
    assert list(home.iterdir()) == []


EDITS = [
    ("animal", 2, {"legs": 3}, "legs = 4  #", "legs = 3  #"),
    ("animal", 2, {"diet": None}, 'diet = "meat"\n', ""),
    ("animal", 2, {"tame": "yes"}, "tame = false", "tame = true"),
    ("animal", 2, {"size__wide": 2}, "tall = 1.2", "tall = 1.2, wide = 2"),
    ("animal", 2, {"litters": "2, 3, 4"}, "[2, 3]", "[2, 3, 4]"),
    ("animal", 2, {"litters": "[]"}, "[2, 3]", "[]"),
    ("animal", 2, {"nicknames": '"Leo, the Great"\uff0c8'}, '"007"', '"8"'),
    ("animal", 3, {"title": 12}, '"长颈鹿"', '"12"'),
    ("animal", 4, {"animal_id": "emu"}, '"0012"', '"emu"'),
    ("animal", 4, {"asleep": 50}, "litters = []\n", "litters = []\nasleep = 50\n"),
    ("animal.meals", 3, {"hour": 19}, "hour = 18", "hour = 19"),
    ("animal.meals.dishes", 2, {"kilos": 6}, "kilos = 5", "kilos = 6"),
    ("park", 2, {"seed": "9007199254740995"}, "0993", "0995"),
    ("park.areas", 2, {"inside": '[{ area_id = "lake" }]'}, "pond", "lake"),
    ("park.plan", 3, {"plan": "  # "}, '"    "', '"  # "'),
    ("park.prices", 3, {"prices": 6}, "child = 5", "child = 6"),
]


@pytest.mark.parametrize(("sheet", "row", "typed", "old", "new"), EDITS)
def test_one_edited_cell_changes_one_line(desk, sheet, row, typed, old, new):
    type_in(desk.book, sheet, row, **typed)
    assert len(desk.imported()) == 1
    file = f"{sheet.partition('.')[0]}.toml"
    assert contents_by_name(desk.folder) == SHIPPED | {
        file: SHIPPED[file].replace(old.encode(), new.encode())
    }


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r\n", 9).rstrip().encode(),
    ],
    ids=["CRLF", "UTF-16", "mixed"],
)
def test_a_file_keeps_its_encoding_and_each_of_its_line_ends(desk, saved):
    text = SHIPPED["animal.toml"].decode()
    desk.animals.write_bytes(saved(text))
    type_in(desk.book, "animal", 4, legs=1)
    assert desk.imported() == ["animal.0012.legs: 2 -> 1"]
    assert desk.animals.read_bytes() == saved(text.replace("legs = 2", "legs = 1"))


def test_rows_are_added_removed_and_moved_with_their_linked_rows(desk):
    type_in(desk.book, "animal", 5, n=0.5, animal_id="owl", title="Owl", legs=2)
    type_in(desk.book, "animal", 2, n=9)
    type_in(desk.book, "animal.meals", 4, animal_id="owl", meals_n=1, hour=1)
    type_in(desk.book, "animal.meals.dishes", 5, animal_id="owl", meals_n=1, food="mice", kilos=1)
    type_in(desk.book, "animal.meals", 5, animal_id="lion", meals_n=1.5, hour=12)
    with opened(desk.book) as book:
        book["animal"].delete_rows(4)
    desk.imported()
    animals = Zoo.load(desk.folder).animal
    assert list(animals) == ["owl", "giraffe", "lion"]
    assert animals["owl"].meals[0].dishes[0].food == "mice"
    assert [(m.hour, len(m.dishes)) for m in animals["lion"].meals] == [(8, 2), (12, 0), (18, 1)]
    assert '# The king.\n[[rows]]\nanimal_id = "lion"' in desk.animals.read_text(encoding="utf-8")


def test_a_cell_is_read_by_the_word_in_its_row(desk):
    with opened(desk.book) as book:
        book["trick"].append([None, "show"])
        acts = next(each for each in book if each.title.startswith("trick.acts"))
        for row in (["Jump", 1], ["sing", 1], ["jump", "height"]):
            acts.append(["show", None, *row])
    assert desk.imported() == ["trick.show: added"]
    assert (
        '[\n    { act = "jump", high = 1 },\n    { act = "sing", high = true },\n'
        '    { act = "jump", high = "height" },\n]'
    ) in (desk.folder / "trick.toml").read_text()
    desk.export()
    assert desk.imported() == []


def test_cells_have_drop_downs_ranges_and_help_and_text_stays_text(desk):
    desk.export()
    with opened(desk.book) as book:
        sheet = book["animal"]

        def rule(header):
            below = cell(sheet, 9, header).coordinate
            return next(each for each in sheet.data_validations.dataValidation if below in each)

        def offered(header):
            name, cells = rule(header).formula1.split("!")
            return [each.value for [each] in book[name.strip("'")][cells] if each.value]

        assert offered("diet") == ["meat", "leaves"]
        assert offered("friend") == ["lion", "giraffe", "0012"]
        assert rule("legs").type == "whole"
        assert rule("legs").formula1 == "0"
        assert rule("legs").formula2 == "8"
        assert "Of the day.\nA whole number from 0 to 100 percent.\nA blank means 30." in (
            rule("asleep").prompt
        )
        acts = next(each for each in book if each.title.startswith("trick.acts"))
        assert "jump: high\nsing: high" in cell(acts, 1, "act").comment.text
        assert "For sing: Whether it sings high." in cell(acts, 1, "high").comment.text
        assert "How many it has." in cell(sheet, 1, "legs").comment.text
        assert (cell(sheet, 2, "title").value, cell(sheet, 2, "title").data_type) == ("=1+1", "s")


def test_edits_to_different_cells_merge_wherever_their_rows_have_moved(desk):
    type_in(desk.book, "animal.meals", 3, hour=20)
    type_in(desk.book, "animal", 2, legs=3)
    type_in(desk.book, "animal", 5, animal_id="owl", title="Owl", legs=2)
    replace_in(desk.animals, "[[rows.meals]]", "[[rows.meals]]\nhour = 5\n\n[[rows.meals]]")
    replace_in(desk.animals, "kilos = 2", "kilos = 3")
    replace_in(desk.animals, '"meat"', '"leaves"')
    replace_in(
        desk.animals, "# The king", '[[rows]]\nanimal_id = "ant"\ntitle = "Ant"\nlegs = 6\n#'
    )
    theirs = desk.animals.read_text(encoding="utf-8")
    desk.imported()
    ours = theirs.replace("hour = 18", "hour = 20").replace("legs = 4  #", "legs = 3  #")
    owl = '\n[[rows]]\nanimal_id = "owl"\ntitle = "Owl"\nlegs = 2\n'
    assert desk.animals.read_text(encoding="utf-8") == ours + owl


EMU = '[[rows]]\nanimal_id = "0012"\ntitle = "Emu"\nlegs = 2\nlitters = []\n'
CLEARED = dict.fromkeys(["animal_id", "title", "legs", "litters"])
OWL = {"animal_id": "owl", "title": "Emu", "legs": 6, "litters": "[]"}


@pytest.mark.parametrize(
    ("row", "typed", "old", "new", "place", "says"),
    [
        (4, {"legs": 1}, "legs = 2", "legs = 3", "animal!D4", "was 2 at the export, and is now 1"),
        (4, {"legs": 1}, EMU, "", "animal!B4", "changed here and deleted in"),
        (4, CLEARED, "legs = 2", "legs = 3", "animal", "deleted here and changed in"),
        (5, OWL, EMU, EMU + EMU.replace("0012", "owl"), "animal!D5", "6 here but 2 in"),
    ],
)
def test_a_clash_is_refused_at_its_cell(desk, row, typed, old, new, place, says):
    type_in(desk.book, "park.prices", 2, prices=11)
    type_in(desk.book, "animal", row, **typed)
    replace_in(desk.animals, old, new)
    [found] = desk.refused()
    assert (found.category, found.cell) == ("clash", place)
    assert says in found.message


def test_the_same_edit_on_both_sides_is_no_clash(desk):
    type_in(desk.book, "animal", 4, legs=1)
    replace_in(desk.animals, "legs = 2", "legs = 1")
    assert desk.imported() == []


def test_one_workbook_is_edited_and_imported_again_and_again(desk):
    for old, new in [(2, 3), (3, 5), (5, 2), (2, 6)]:
        type_in(desk.book, "animal", 4, legs=new)
        assert desk.imported() == [f"animal.0012.legs: {old} -> {new}"]
    assert desk.imported() == []
    desk.animals.write_bytes(SHIPPED["animal.toml"])
    assert desk.imported() == ["animal.0012.legs: 2 -> 6"]
    replace_in(desk.animals, "legs = 6", "legs = 7")
    type_in(desk.book, "animal", 4, legs=8)
    assert [each.category for each in desk.refused()] == ["clash"]


def test_a_mod_or_a_new_folder_gets_all_that_the_workbook_shows(desk, tmp_path):
    replace_in(desk.animals, "legs = 2", "legs = 1")
    database = DebugConfigDB(Zoo, settings=["animal.lion.meals.1.hour=20"])
    database.load_strictly(desk.folder)
    export_tables(database, desk.book, [])
    type_in(desk.book, "park.prices", 2, prices=11)
    import_as_mod(Zoo, desk.book, tmp_path / "mod")
    import_into(Zoo, desk.book, tmp_path / "new")
    assert desk.imported() == ["animal.lion.meals.1.hour: 18 -> 20", "park.prices.adult: 10 -> 11"]
    (modded := ConfigDB(Zoo, mods=[tmp_path / "mod"])).load_tables()
    assert modded.config == Zoo.load(tmp_path / "new") == Zoo.load(desk.folder)
    assert contents_by_name(Zoo.shipped()) == SHIPPED


@pytest.mark.parametrize(
    "work",
    [
        lambda book: book["park.prices"].cell(2, 2, 11),
        lambda book: book["animal"].cell(1, 30, "notes"),
        lambda book: book.create_sheet("Sums"),
        lambda book: book["Read me"].cell(1, 5, "=1+1"),
        lambda book: book.remove(book["As exported"]),
    ],
)
def test_an_export_replaces_no_work(desk, work):
    with opened(desk.book) as book:
        work(book)
    before = desk.book.read_bytes()
    with pytest.raises(FileError, match="left alone"):
        desk.export()
    assert desk.book.read_bytes() == before


def test_an_older_folder_is_exported_but_takes_no_edit_until_it_is_migrated(desk, monkeypatch):
    step = Migration(
        tables=TableChanges(version=2, edits={"park": lambda park: park.update(seed=5)})
    )
    monkeypatch.setattr(Zoo, "migrations", (step,))
    assert [each.category for each in desk.refused()] == ["version"]
    desk.book.unlink()
    desk.export()
    assert desk.imported() == []
    type_in(desk.book, "park", 2, seed=6)
    with pytest.raises(FileError, match="config migrate"):
        desk.imported()
    migrate_folder(Zoo, desk.folder)
    assert desk.imported() == ["park.seed: 5 -> 6"]
