import pytest

import deskproof


@pytest.fixture
def paced(tmp_path, write_trials):
    for pace, outcomes, score in (("5", "PPPPPPP", 1.0), ("25", "FFFFFTU", 0.7), (None, "FFFFFFF", 0.0)):
        write_trials(tmp_path / str(pace), outcomes, task="RT-05", score=score, options={"pace": pace} if pace else {})
    return tmp_path


def test_paces_come_in_order_and_are_paired_by_seed(paced):
    made = deskproof.report(paced, by="pace")
    (curve,) = made.paces
    assert [(one.pace, one.n, one.unknown) for one in curve.points] == [(5, 7, 0), (25, 7, 1), (100, 7, 0)]
    assert all(0 <= one.low <= one.score <= one.high <= 1 for one in curve.points)
    assert [one.paired for one in made.comparisons] == [7, 7, 7]
    assert made.notes == ()


def test_a_short_cut_or_an_unknown_verdict_scores_nothing(tmp_path, write_trials):
    write_trials(tmp_path, "PT", task="RT-05", score=1.0)
    write_trials(tmp_path, "U", seeds=[2], task="RT-05")
    write_trials(tmp_path, "F", seeds=[3], task="RT-05", score=0.5)
    assert deskproof.report(tmp_path, by="pace").paces[0].points[0].score == 1.5 / 4


def test_the_text_and_the_page_draw_the_same_figures(paced, cli):
    text = cli("report", paced, "--by", "pace", "--html", paced / "page.html").out
    assert "5%    1.00        0.65–1.00                  -------o" in text
    assert "pace 5%: 1.00, 95% interval 0.65–1.00" in (paced / "page.html").read_text()


def test_a_paused_clock_is_not_taken_for_full_pace(paced, write_trials):
    write_trials(paced / "paused", "PP", task="RT-05", score=1.0, options={"clock": "paused"})
    write_trials(paced / "untimed", "P", score=1.0)
    made = deskproof.report(paced, by="pace")
    assert made.paces[0].points[-1].n == 7
    assert any("they have no pace: 3" in note for note in made.notes)
    with pytest.raises(deskproof.DeskproofError, match="No trial has a pace"):
        deskproof.report(paced / "paused", by="pace")


def test_a_thinking_time_is_not_mixed_in_unsaid(paced, write_trials):
    write_trials(paced / "thinks", "P", seeds=[9], task="RT-05", score=1.0, options={"clock": "paused", "think": "2"})
    notes = " ".join(deskproof.report(paced, by="pace").notes)
    assert "differ in options are counted together" in notes
    assert "not all run on the same instances" in notes
    apart = deskproof.report(paced, by="pace,think").paces
    assert [(one.key, len(one.points)) for one in apart] == [({"option:think": ""}, 3), ({"option:think": "2"}, 1)]
