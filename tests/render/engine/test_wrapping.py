import pytest

from render.engine.drawing.wrapping import wrap


@pytest.mark.parametrize(
    ("paragraph", "width", "lines"),
    [
        ("一二三四五六七八九。", 8, ["一二三四五", "六七八九。"]),
        ("一二三四五六七八。", 8, ["一二三四", "五六七八。"]),
        ("一二三四五六七八2。", 8, ["一二三四五", "六七八2。"]),
        ("一二三四五六七八-6。", 8, ["一二三四五", "六七八-6。"]),
        ("一二三四五六七【八九】", 8, ["一二三四五六七", "【八九】"]),
        ("一二三四五六七 八", 8, ["一二三四", "五六七 八"]),
        ("一二三四五六七八九十", 8, ["一二三四五六七八", "九十"]),
        ("一二三四", 3, ["一二三", "四"]),
        ("一", 8, ["一"]),
        ("it is to be so I", 14, ["it is to be so", "I"]),
        ("slowed for 7 s", 12, ["slowed for", "7 s"]),
    ],
)
def test_no_chinese_character_ends_a_paragraph_alone_if_there_is_room(paragraph, width, lines):
    assert wrap(paragraph, lambda line: len(line) <= width) == lines
