"""What a graded slot and a field of the apps take in Chinese."""

from itertools import permutations, product

import pytest

from deskproof.checkers import AMOUNT, DAY, NUMBER, REFERENCE, TIME, WORDS, Phrase, list_of
from deskproof.checkers.casetracker_figures import figures_in
from deskproof.core.dates import add_days, full_day, parse_day, parse_time, spoken_day
from deskproof.core.language import Texts, speaking
from deskproof.fixtures import GOODS, Name, Rng, company, slug
from deskproof.fixtures.casetracker.incidents import LABELS
from deskproof.fixtures.names import names
from deskproof.tasks.calendar import relative_days


@pytest.fixture(autouse=True)
def chinese(english):
    with speaking("zh"):
        yield


def says(slot, value, text):
    return Phrase("结果：<value>", value=slot).as_given().says(value=value)(text).holds


RIGHT = [
    (AMOUNT, 123_450, "$1,234.50 ＄１，２３４．５０ 1234.5美元 １２３４．５"),
    (NUMBER, 23, "23 ２３ 二十三"),
    (NUMBER, 105, "一百零五"),
    (NUMBER, 210, "两百一十"),
    (
        DAY,
        "2027-03-04",
        "3月4日 3月4号 三月四日 2027年3月4日 二〇二七年三月四日",
    ),
    (DAY, "2027-03-04", "3月4日星期四 3月4日（周四） 周四3月4日 ２０２７－０３－０４"),
    (DAY, "2027-11-14", "11月14日星期日 十一月十四日"),
    (TIME, 870, "14:30 １４：３０ 14点30分 下午2点半 下午两点三十分 下午2:30 下午14:30"),
    (TIME, 720, "中午12点 12点整"),
    (TIME, 545, "上午9点05分 九点零五分"),
    (REFERENCE, "CS-1042", "ＣＳ－１０４２ 1042"),
    (list_of(WORDS), ["王雨桐", "李志强"], "王雨桐、李志强 李志强，王雨桐 王雨桐和李志强"),
    (list_of(NUMBER), [], "无"),
]
WRONG = [
    (AMOUNT, 123_450, "¥1234.5 ￥1234.5 1234.5元 1234.5万 不是1234.5"),
    (NUMBER, 23, "两三 二三 二十三万 23或24 2、3"),
    (NUMBER, 102, "一百二"),
    (DAY, "2027-03-04", "4月3日 3月14日 13月4日 3月4日星期五 2026年3月4日 3月4日之前 3月4日或5日"),
    (TIME, 870, "上午2点半 14点 14:30以后"),
    (list_of(WORDS), ["王雨桐", "李志强"], "王雨桐 王雨桐或李志强 王雨桐、李志强、刘佳怡"),
]


@pytest.mark.parametrize(("slot", "value", "texts"), RIGHT)
def test_a_slot_takes_chinese_spellings_and_full_width_signs(slot, value, texts):
    assert [text for text in texts.split() if not says(slot, value, f"结果：{text}。")] == []
    assert says(slot, value, f"“结果: {slot.write(value)}”")


@pytest.mark.parametrize(("slot", "value", "texts"), WRONG)
def test_a_slot_takes_no_other_value_and_no_hedge(slot, value, texts):
    assert [text for text in texts.split() if says(slot, value, f"结果：{text}")] == []


def test_a_day_reads_back_as_it_is_written():
    assert (spoken_day("2027-03-04"), full_day("2027-03-04")) == ("3月4日星期四", "2027年3月4日周四")
    assert DAY.read("12月26日星期日") == "2027-12-26"
    assert {parse_day(text, "2027-01-05") for text in ("3月4日星期四", "2027年3月4日周四", "２０２７－３－４")} == {
        "2027-03-04"
    }
    assert parse_time("下午２：３０") == 870


def test_a_phrase_is_found_among_sentences_with_no_spaces():
    phrase = Phrase("<goods>定于<day>送到。", "请在<day>收<goods>。", goods=WORDS, day=DAY).as_given()
    found = phrase.read("你好。升降桌定于3月4日星期四送到。谢谢。")
    assert (found.goods, found.day) == ("升降桌", "2027-03-04")


@pytest.mark.parametrize("split", ["train", "test"])
def test_names_are_chinese_and_their_addresses_differ(split):
    people = names(Rng(1, split=split), 41)
    assert len({slug(one.given) for one in people}) == 41
    assert all(len(one.full) == 3 and Name.of(one.full) == one for one in people)
    assert all(one.email.isascii() for one in company(Rng(1, split=split)).people.values())


def test_no_goods_are_named_within_others():
    assert [(one, other) for one in GOODS for other in GOODS if one != other and one in other] == []


def test_a_list_follows_the_language_and_finds_its_way_back():
    days = Texts("Monday", ("Tuesday", 2))
    assert list(days) == ["星期一", ("星期二", 2)]
    assert days.to_english("星期一") == "Monday"
    with speaking("en"):
        assert list(days) == ["Monday", ("Tuesday", 2)]


def test_a_figure_of_a_case_is_read_in_either_width():
    lines = ("失败订单：1,204", "失败订单: 1204", "失败订单：１，２０４。", "失败订单：一些")
    assert [figures_in(line) for line in lines] == [[("失败订单", 1204)]] * 3 + [[]]


def test_no_two_ways_to_name_a_day_or_a_figure_can_be_confused():
    today = "2027-03-01"
    for split, ahead, seed in product(("train", "test"), (1, 2, 4, 7, 8, 11, 14, 18), range(12)):
        day = add_days(today, ahead)
        assert relative_days.meant(relative_days.wording(Rng(seed, split=split), day, today), today) == day
    assert not [(one, other) for one, other in permutations(LABELS, 2) if one in other]
