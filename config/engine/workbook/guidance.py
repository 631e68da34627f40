"""What a workbook tells its designer: the first sheet, and the help on each column."""

from collections import defaultdict
from inspect import getdoc

from config.engine.schema.allowed import allowed_entry, facts
from config.engine.schema.table import Section
from config.engine.workbook.cells import EMPTY_LIST, cell_of
from config.engine.workbook.layout import Column, Field, Shape, Sheet

INSTRUCTIONS = (
    "Each table has a sheet, with a column for each field. Select a cell to see what it takes.",
    "A blank cell means the field's default. A formula counts as its result.",
    "To add a row, fill in the next free one. To remove one, delete it. Sort as you like: "
    "the # column keeps the order.",
    "A list inside a row has a sheet of its own, whose grey columns say which row it belongs to.",
    "Leave the headers and the names of the sheets as they are. You may add sheets and columns.",
    "Save as xlsx or ods, then bring your edits back with one of these:",
)


def about_sheet(sheet: Sheet, schema: type[Section]) -> str:
    """What a sheet holds. `schema` is that of its table."""
    words = sheet.info.description if sheet.info else getdoc(schema)
    return " ".join((words or "").split())


def about_column(sheet: Sheet, column: Column) -> str:
    if sheet.parent and column in sheet.links:
        return f"Says which row of the sheet {sheet.parent.name} this one belongs to."
    if column is sheet.place and sheet.shape is not Shape.MAPPING:
        return "The order. 2.5 goes between 2 and 3, and a blank goes last."
    if (word := column.fields[0].word) and word.named_by == column.path[-1]:
        return "\n".join(["Each takes columns of its own:", *map(_columns_taken, column.fields)])
    users: dict[str, list[str]] = defaultdict(list)
    for field in column.fields:
        users[_about_field(column, field)] += [field.word.word] if field.word else []
    if not word or (len(users) == 1 and _is_for_every_word(sheet, column)):
        return next(iter(users))
    return "\n\n".join(f"For {', '.join(words)}: {text}" for text, words in users.items())


def takes(column: Column) -> str:
    """What a column allows, in words that can follow "it must be"."""
    return "; or ".join(dict.fromkeys(_takes(column, each) for each in column.fields))


def _columns_taken(field: Field) -> str:
    assert field.word
    names = [name for name in field.word.model_fields if name != field.word.named_by]
    return f"{field.word.word}: {', '.join(names) or 'none'}"


def _is_for_every_word(sheet: Sheet, column: Column) -> bool:
    beside = (each for each in sheet.values if each.path[:-1] == column.path[:-1])
    return all(len(each.fields) <= len(column.fields) for each in beside)


def _about_field(column: Column, field: Field) -> str:
    words = _takes(column, field)
    sentences = [field.info.description, f"{words[0].upper()}{words[1:]}.", _if_blank(field)]
    return "\n".join(filter(None, sentences))


def _takes(column: Column, field: Field) -> str:
    words = allowed_entry(field.info).replace(" in quotes", "").replace(".toml", "")
    words = "TRUE or FALSE" if field.kind is bool else words.replace('"', "")
    if field.word and field.word.limits(column.path[-1]) and "const" not in facts(field.info):
        words += ", or a name that stands for one"
    return f"a list with commas between, each {words}" if field.is_list else words


def _if_blank(field: Field) -> str:
    if field.info.is_required():
        return ""
    if (default := field.info.default) in (None, ()) or field.kind is Section:
        return "It may be blank."
    none = f" Write {EMPTY_LIST} for none." * field.is_list
    cell = cell_of(default, field)
    return f"A blank means {str(cell).upper() if isinstance(cell, bool) else cell}.{none}"
