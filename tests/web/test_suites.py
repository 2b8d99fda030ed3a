"""A test file as a contest's problem."""

from contests import make_folder, served
from samples import ROOT

WORDS = ROOT / "examples/tests/unittest"
SECRETS = ("test_letter_case", "Fish", "test_commonest", "test_more")


def test_a_team_tries_the_visible_tests_and_learns_nothing_of_the_hidden(tmp_path, pool, cli):
    folder = make_folder(tmp_path)
    (folder / "contest.yaml").write_text(f"format: 1\nproblems: ['{WORDS}']\nscoring: ioi\n")
    wrong = next(WORDS.glob("submissions/*/*.py")).read_text()
    with served(folder, pool) as cup:
        cup.clock("start")
        team = cup["team1"]
        statement = team.get("/problems/A").text
        assert ("def count" in statement, "Run on this input" in statement) == (True, False)
        fields = {"csrf": team.csrf(), "language": "python", "action": "examples"}
        tried = team.post("/problems/A", data={**fields, "code": "count = str.split"}).text
        assert "TestWords.test_stop_words" in tried
        page = team.get(f"/submissions/{team.judged(wrong, problem='unittest')}").text
        page += str(team.api("/problems/A/outline"))
        (tmp_path / "mine.py").write_text((WORDS / "solution/words.py").read_text())
        who = "--url", cup.url, "--user", "team2", "--password", cup.passwords["team2"]
        assert cli("submit", "A", tmp_path / "mine.py", *who).returncode == 0
        assert [row["score"] for row in team.scores().values()].count(7) == 1
    assert [secret for secret in SECRETS if secret in statement + tried + page] == []
