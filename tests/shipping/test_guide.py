from pathlib import Path

GUIDE = (Path(__file__).parents[2] / "docs/guides/put-the-apps-in-a-vm.md").read_text(encoding="utf-8")


def test_the_example_of_the_guide_does_what_it_says(bundle, follow, tmp_path):
    (tmp_path / "home/dist").symlink_to(bundle.parent)
    follow(GUIDE.partition("## A whole example\n")[2].partition("\n## ")[0])
