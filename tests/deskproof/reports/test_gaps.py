import pytest

import deskproof


@pytest.fixture
def compare(tmp_path, write_trials):
    def one(first, second, **fields):
        write_trials(tmp_path / "a", first)
        write_trials(tmp_path / "b", second, **{"agent": "beta"} | fields)
        (comparison,) = deskproof.report(tmp_path).comparisons
        return comparison

    return one


def test_pairing_finds_a_gap_that_overlapping_intervals_hide(compare):
    gap = compare("P" * 23 + "F" * 17, "P" * 17 + "F" * 23)
    assert (gap.finding, gap.paired, gap.p) == ("first_better", 40, pytest.approx(2 / 2**6))


def test_the_same_counts_on_other_seeds_are_within_noise(compare):
    gap = compare("P" * 23 + "F" * 17, "P" * 17 + "F" * 23, seeds=range(100, 140))
    assert (gap.finding, gap.paired, gap.unpaired) == ("within_noise", 0, 80)


def test_a_wide_gap_is_found_with_no_pairs(compare):
    gap = compare("FFFF", "PPPP", salt_id="other")
    assert (gap.finding, gap.paired, gap.p) == ("second_better", 0, pytest.approx(2 / 70))


def test_unknown_and_disturbed_are_no_passes_in_a_gap(compare):
    assert compare("PPPPPP", "UUUDDD").finding == "first_better"


def test_options_are_compared_seed_by_seed(compare):
    gap = compare("DDDDDD", "PPPPPP", agent="alpha", options={"dialogs": "inline"})
    assert (gap.finding, gap.paired) == ("second_better", 6)


def test_agents_that_share_no_task_are_not_compared(compare):
    gap = compare("P" * 9, "F" * 9, task="IR-01")
    assert (gap.finding, gap.left_out) == ("not_comparable", 18)


def test_an_easier_mix_of_tasks_is_no_lead(tmp_path, write_trials):
    for agent, easy, hard, first_seed in (("alpha", 20, 2, 0), ("beta", 2, 20, 100)):
        write_trials(tmp_path / agent, "P" * easy, agent=agent, seeds=range(first_seed, first_seed + easy))
        write_trials(tmp_path / agent, "F" * hard, agent=agent, seeds=range(first_seed, first_seed + hard), task="X")
    (gap,) = deskproof.report(tmp_path).comparisons
    assert (gap.first_k, gap.second_k, gap.p, gap.finding) == (20, 2, 1, "within_noise")


def test_more_comparisons_raise_the_bar(tmp_path, write_trials):
    for agent, outcomes in (("a", "PPPPPP"), ("b", "FFFFFF"), ("c", "PPPFFF")):
        write_trials(tmp_path / agent, outcomes, agent=agent)
    gap = deskproof.report(tmp_path).comparisons[0]
    assert (gap.p, gap.adjusted_p, gap.finding) == (2 / 64, 6 / 64, "within_noise")


def test_too_many_groups_get_a_note_in_place_of_gaps(tmp_path, write_trials):
    for number in range(13):
        write_trials(tmp_path / str(number), "P", agent=str(number))
    made = deskproof.report(tmp_path)
    assert (made.comparisons, "at most 12 groups, not 13" in made.notes[0]) == ((), True)


@pytest.mark.parametrize(
    ("before", "now", "status"),
    [
        ("PPPPP", "FFFFF", 1),
        ("PPPPP", "UUDDT", 1),
        ("PPPPP", "PFFFF", 0),
        ("FFFFFFFF", "PPPPPPPP", 0),
        ("PPPPPPFF", "FFFFFFPP", 0),
    ],
)
def test_the_gate_fails_only_on_a_drop_beyond_noise(tmp_path, write_trials, cli, before, now, status):
    write_trials(tmp_path / "old", before)
    write_trials(tmp_path / "new", now)
    said = cli("report", tmp_path / "new", "--baseline", tmp_path / "old")
    assert said.status == status
    assert said.out.splitlines()[-1].startswith("A drop" if status else "No drop")


def test_the_gate_lists_flips_missing_pairs_and_what_else_changed(tmp_path, write_trials, cli):
    old = write_trials(tmp_path / "old", "FPPP")
    new = write_trials(tmp_path / "new", "PFPF", seeds=[0, 1, 2, 9], agent="beta")
    gate = deskproof.report(tmp_path / "new", baseline=tmp_path / "old").baseline
    assert [(flip.change, flip.paths) for flip in gate.flips] == [("worse", (str(new[1]),)), ("better", (str(new[0]),))]
    assert [(one.missing_from, one.path) for one in gate.missing] == [
        ("trials", str(old[3])),
        ("baseline", str(new[3])),
    ]
    assert gate.notes[0] == "agent was alpha in the baseline, and is beta now."
    assert "too few full passes" in gate.notes[1]
    out = " ".join(cli("report", tmp_path / "new", "--baseline", tmp_path / "old").out.split())
    assert f"worse 1/1 -> 0/1 IR-02 · seed 1 {new[1]}" in out
    assert f"missing from the trials IR-02 · seed 3 {old[3]}" in out


@pytest.mark.parametrize(
    "other", [{"task": "IR-01"}, {"version": 2}, {"seeds": [7, 8]}, {"salt_id": "ab"}, {"options": {"theme": "dark"}}]
)
def test_other_instances_do_not_pair_and_a_gate_with_no_pair_is_not_passed(tmp_path, write_trials, other):
    write_trials(tmp_path / "old", "PP")
    write_trials(tmp_path / "new", "PP", **other)
    made = deskproof.report(tmp_path / "new", baseline=tmp_path / "old")
    assert (made.exit_status, made.baseline.pairs, len(made.baseline.missing)) == (3, 0, 4)


@pytest.mark.parametrize(("before", "now", "flips", "status"), [("PF", "FP", 0, 0), ("PPPP", "FFFFFF", 1, 1)])
def test_repeats_are_taken_together_and_not_by_their_numbers(tmp_path, write_trials, before, now, flips, status):
    for side, outcomes in (("old", before), ("new", now)):
        for repeat, outcome in enumerate(outcomes):
            write_trials(tmp_path / side, outcome, repeat=repeat)
    made = deskproof.report(tmp_path / "new", baseline=tmp_path / "old")
    assert (len(made.baseline.flips), made.baseline.missing, made.exit_status) == (flips, (), status)


@pytest.mark.parametrize("other", [{"agent": "beta"}, {"condition": "foreground"}, {"labels": {"model": "m"}}])
def test_a_gain_of_one_kind_does_not_hide_the_drop_of_another(tmp_path, write_trials, other):
    for side, one, another in (("old", "P", "F"), ("new", "F", "P")):
        write_trials(tmp_path / side / "a", one * 8)
        write_trials(tmp_path / side / "b", another * 8, **other)
    made = deskproof.report(tmp_path / "new", baseline=tmp_path / "old")
    assert (made.exit_status, made.baseline.pairs, made.baseline.changes[0].dropped) == (1, 16, False)


def test_shards_that_fall_differently_still_pair(tmp_path, write_trials):
    for side, shards in (("old", "12"), ("new", "21")):
        for seed, shard in enumerate(shards):
            write_trials(tmp_path / side, "P", seeds=[seed], labels={"shard": shard})
    assert deskproof.report(tmp_path / "new", baseline=tmp_path / "old").baseline.pairs == 2


def test_damage_on_either_side_does_not_hide_a_drop(tmp_path, write_trials):
    old, new = write_trials(tmp_path / "old", "PPPPPPP"), write_trials(tmp_path / "new", "FFFFPPP")
    for run in (new[4], *old[5:]):
        (run / "trial.json").write_text("")
    made = deskproof.report(tmp_path / "new", baseline=tmp_path / "old")
    assert (made.exit_status, [flip.change for flip in made.baseline.flips]) == (1, ["worse"] * 5)
    assert sum(note.startswith("Left out of the baseline") for note in made.baseline.notes) == 2


def test_a_folder_within_the_other_is_not_compared_with_itself(tmp_path, write_trials):
    write_trials(tmp_path / "old", "PPPPP")
    write_trials(tmp_path / "new", "FFFFF")
    assert deskproof.report(tmp_path, baseline=tmp_path / "old").exit_status == 1
    assert deskproof.report(tmp_path / "new", baseline=tmp_path).exit_status == 1
    assert deskproof.report(tmp_path, baseline=tmp_path).exit_status == 0
