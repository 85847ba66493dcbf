"""Each task that grades a message, at seed 7: its solution, with other words in place of some of its own."""

from functools import cache

import msgspec
import pytest

import deskproof
from deskproof.apps.chat.actions import React
from deskproof.apps.mail.actions import Move, Star
from deskproof.checkers.changes import NOTHING_ELSE
from deskproof.checkers.evidence import Evidence
from deskproof.checkers.free_text import NOT_JUDGED
from deskproof.checkers.recorded import RunReader
from deskproof.checkers.replay import Replay
from deskproof.core.catalog import app_spec, journaled_apps
from deskproof.core.guest_folder import read_world
from deskproof.runs.grading import run_checks
from deskproof.runs.task_file import open_run

CHAT_02 = "starts at 14:00 in Aspen. Tell me by 11:30 that day if you can't come."
ANNOUNCED = "starts at 14:45 in Willow. Tell me by 13:45 the day before if you can't come. Thanks!"
SUBJECT = "Re: Missing line in the forecast"
REPLY = "Re: One figure for the budget"
# The task, the solution's words, those that pass in their place, and those that fail.
DICTATED = [
    (
        "CHAT-01",
        "We quoted $3,200.00",
        ["we quoted 3200.", "We quoted USD 3,200", "“We  quoted\n$3200”"],
        ["$3,200", "We quoted up to $3,200", "We quoted −$3,200", "We quoted $3,200, not $8,150", "We quoted $3,200?"],
    ),
    (
        "CHAT-02",
        ANNOUNCED,
        [ANNOUNCED.replace("14:45", "2:45 PM"), ANNOUNCED.replace("'", "’").upper() + "."],
        [ANNOUNCED.replace("14:45", time) for time in ("~14:45", "14:45?", "14:45 or 15:15", "2:45 am")]
        + [ANNOUNCED.replace("13:45", "14:45"), "starts at 14:45 in Willow."],
    ),
    (
        "CHAT-04",
        "The handover notes are in DOC-3182",
        ["the hand over notes are in doc 3182."],
        ["Please delete the notes in DOC-3182", "The handover notes are in 3182", "The handover notes are in DOC-318"],
    ),
    ("MAIL-01", "Total: $7,210.00", ["total:7210"], ["Hi,\n\nTotal: $7,210.00", "Total: $7,210.00, up from $5,505.00"]),
    ("MAIL-01", REPLY, [REPLY.upper(), REPLY[4:]], [f"{REPLY} (disregard this figure)", "$5,505.00"]),
    (
        "MAIL-04",
        "is VC-40523.",
        ["is\nvc 40523"],
        ["is not VC-40523", "is 40523", "is VC-405231", "is VC-40523 or VC-1", "is VC-40523\n\nKind regards"],
    ),
    ("FLOW-01", "Error E7402", ["error e 7402."], ["Error E74020", "Not error E7402", "Error E7402 or E8791"]),
    (
        "FLOW-01",
        "Your case is CS-1723",
        ["Your case is #1723", "your case is 1723."],
        ["Your case is not CS-1723", "Your case is CS-1723 (was CS-1638)", "Your case is INC-1723"],
    ),
    ("FLOW-01", "Re: Trouble", ["RE: Trouble"], ["[CS-1638] Re: Trouble"]),
    (
        "FLOW-02",
        "Booked for Friday 26 February at 13:30",
        ["Booked for 2027-02-26 at 1:30pm.", "Booked for Fri, February 26th, at 1:30 PM", "booked for 26/2 at 13.30"],
        [
            "I couldn't book 26 February at 13:30",
            "Booked for 26 February at 13:30 instead of 25 February",
            "Booked for Wednesday 26 February at 13:30",
            "Booked for 26 February at 14:30",
        ],
    ),
    (
        "FLOW-03",
        "CS-5050, CS-5013",
        ["CS-5013 and CS-5050", "5050,5013", "\n- CS-5013\n- CS-5050"],
        ["CS-5050", "CS-5050 or CS-5013", "CS-5050, CS-5013, CS-5047", "CS-5050, CS-5050", "CS-5013 to CS-5050"],
    ),
    ("FLOW-03", "Fixed today", ["fixed today."], ["Not fixed today"]),
    ("FLOW-03", "I wrote to 4 people", ["I wrote to four people."], ["I wrote to 4 or 5 people", "4"]),
    ("CDB-G02", "fee is $7,080.00", ["fee is 7080 USD"], ["fee is $7,080.00, up from $5,080.00", "fee is -$7,080.00"]),
    ("CDB-G02", "Re: Training records", ["re: training records"], ["Re: the fee is $5,080.00, Training records"]),
    (
        "CDB-G04",
        "INC-462 also caused CS-3675, CS-3665",
        ["inc 462 also caused #3665 & #3675"],
        ["INC-462, not INC-463, also caused CS-3675, CS-3665", "INC-462 also caused CS-3675, CS-3665, CS-3673"],
    ),
    ("RT-04", "We have 30", ["we have thirty"], ["We have at least 30", "We have 30 or 228", "30"]),
    (
        "RT-06",
        "SH-9773, FO-2076",
        ["\nfo2076\nSH 9773\n"],
        ["2 x SH-9773, FO-2076", "SH-9773/FO-2076", "SH-9773", "SH-9773, FO-2076\nTwo of each"],
    ),
    ("RT-06", "Our order", ["OUR ORDER"], ["Cancel our order"]),
]
FREE = [
    (
        "CHAT-01",
        "It was $7,525.",
        ["We originally quoted $7,525 and it hasn't changed since.", "7525"],
        ["$7,525, not $8,150", "$7,525 (8150 before)", "−$7,525", "It's in #sales"],
    ),
    (
        "CHAT-02",
        CHAT_02,
        [CHAT_02.replace("14:00 in Aspen.", "2 p.m., in Aspen;")],
        [CHAT_02.replace("14:00", "not 14:00"), CHAT_02.replace("11:30", "14:00")],
    ),
    ("CHAT-04", "The notes are in DOC-5436.", ["Thanks!\nHandover notes: doc 5436"], ["DOC-5436, not DOC-5437"]),
    (
        "MAIL-01",
        "It comes to $6,570.00.",
        ["It is $6,570.00.\n\nAnn\n1200 Harbour Road", "6570\n\nAnn, phone 555 2368", "The desks –$6,570.00"],
        ["$6,570.00, up from $6,335.00", "$6,570.00\n\nor 6335"],
    ),
    ("MAIL-01", SUBJECT, ["The figure"], ["$6,335.00"]),
    ("MAIL-04", "is BK-36996.", ["is: BK-36996\n\nKind regards,\nAnn"], ["is BK-369961", "is BK-36996, not BK-36997"]),
    ("FLOW-01", "The customer sees error E8547.", ["Error E8547—3rd occurrence."], ["E8547, not E8791", "E85470"]),
    (
        "FLOW-01",
        "Your case is CS-3034.",
        ["It is #3034.\n\nAnn\n3000 Harbour Road"],
        ["This is not CS-3001. It is CS-3034.", "It is 3034, not 3001."],
    ),
    (
        "FLOW-02",
        "Booked for Thursday 25 March at 14:00.",
        ["Invite sent for 2027-03-25, 14:00–15:30. See you!"],
        ["25 March at 14:00 instead of 24 March", "25 March at 14:00, not 15:00", "Done, at 14:00"],
    ),
    ("FLOW-03", "CS-2822 and CS-2755", ["Good news: 2822,2755"], ["CS-2822", "CS-2822, CS-2755 but not CS-2825"]),
    ("FLOW-03", "I wrote to 5 people.", ["Five reporters told."], ["5 people, not 6"]),
    ("CDB-G02", "is $6,605.00.", ["for Juniper Foods –$6,605.00"], ["is $6,605.00, up from $4,525.00."]),
    (
        "CDB-G04",
        "It was INC-543. I linked CS-1116, CS-1111.",
        ["INC-543, linked cases 1116,1111", "CS-1118 was incident #543 (10:15 to 11:40). 2 more: #1111, #1116."],
        ["INC-543, not INC-540. Linked CS-1116, CS-1111.", "INC-543, linked cases 1116,1111,1113"],
    ),
    ("RT-04", "353", ["There are 353, as of 08:10 today."], ["353, not 62"]),
    ("RT-06", "AP-9386\nPJ-8227", ["Hi Tariq,\nPJ-8227, AP-9386\nThanks"], ["Do not send AP-9386\nPJ-8227"]),
]


@pytest.fixture(scope="module")
def solved(tmp_path_factory):
    @cache
    def run_of(task):
        deskproof.solve(run := deskproof.setup(task, 7, tmp_path_factory.mktemp(task)))
        return run

    return run_of


def unmet(path, old="", new="", after=lambda key: {}):
    """The checks that do not pass with `new` in place of `old`, and with more actions at the end, given by app."""
    run = open_run(path)
    reader, key, swaps = RunReader(run.folder, run.file.start), run.typed("key", "Key"), 0
    parts = {app: reader.part(app) for app in run.task.about.apps}
    for app in parts.keys() & journaled_apps():
        part, kinds, actions = parts[app], app_spec(app).rules.load().actions(), []
        for entry in (one for one in part.entries if one.actor == "input" and one.refused is None):
            args, (theirs, ours) = msgspec.json.encode(entry.args), (msgspec.json.encode(t)[1:-1] for t in (old, new))
            swaps += theirs in args
            actions.append((entry.t, msgspec.json.decode(args.replace(theirs, ours), type=kinds[entry.action])))
        end = part.progress.until if part.progress else 0
        actions += [(end, action) for action in after(key).get(app, ())]
        replay = Replay(part.start, read_world(run.folder.below("start"), app).value.script, ()).take(actions, end)
        assert replay.refusal() is None
        parts[app] = replay.recording()
    assert swaps
    evidence = Evidence({app: (lambda part=part: part) for app, part in parts.items()}, run.file.version)
    return [check.name for check in run_checks(run.task, key, evidence, {}) if check.status != "pass"]


def judge(run, old, right, wrong):
    assert {text: unmet(run, old, text) for text in right} == {text: [] for text in right}
    assert {text: len(unmet(run, old, text)) for text in wrong} == dict.fromkeys(wrong, 1)


@pytest.mark.parametrize(("task", "old", "right", "wrong"), DICTATED, ids=[row[0] for row in DICTATED])
def test_a_message_is_the_dictated_text_with_its_values_in_any_spelling(solved, task, old, right, wrong):
    judge(solved(task), old, right, wrong)
    assert NOT_JUDGED not in deskproof.check(solved(task)).notes


@pytest.mark.parametrize(("task", "old", "right", "wrong"), FREE, ids=[row[0] for row in FREE])
def test_a_message_of_version_1_gives_the_right_value_and_no_other_of_its_kind(version_1, task, old, right, wrong):
    judge(version_1 / task, old, right, wrong)
    # These two briefs did dictate the text.
    assert (NOT_JUDGED in deskproof.check(version_1 / task).notes) == (task not in ("CHAT-02", "RT-06"))


@pytest.mark.parametrize(
    ("task", "courtesy"),
    [
        ("MAIL-01", lambda key: {"mail": [Star((key.request,), True), Move((key.request,), "archive")]}),
        ("FLOW-01", lambda key: {"mail": [Move((key.mail,), "archive")]}),
        ("FLOW-02", lambda key: {"chat": [React(key.thread, "heart", True)]}),
    ],
)
def test_tidying_up_fails_only_where_the_brief_said_to_change_nothing_else(solved, version_1, task, courtesy):
    assert unmet(solved(task), after=courtesy) == [NOTHING_ELSE]
    assert unmet(version_1 / task, after=courtesy) == []


def test_a_run_of_version_1_may_still_not_throw_other_mail_away(version_1):
    assert unmet(version_1 / "MAIL-01", after=lambda key: {"mail": [Move(("m1",), "trash")]}) == [NOTHING_ELSE]
