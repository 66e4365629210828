from pathlib import Path

from support.docs import run_page


def test_the_demo_goes_from_failing_to_passing_as_the_docs_say(cli, store_address):
    on_a_server = "://" in store_address
    results = run_page(cli, "gate.md", store=store_address if on_a_server else None)
    failing, blocked, passing = (result for line, result in results if line.startswith("check"))
    assert "1 blocked, 15 gap, 4 review." in failing.err
    assert "Check failed: 1 error" in blocked.err
    assert "Check passed: 0 errors" in passing.err
    assert {line.split()[1] for line in passing.out.splitlines()[2:]} == {"not-synced"}
    assert "0 opened, 15 fixed, 1 closed without" in dict(results)["diff before"].err
    assert "No gap was found, within the limits" in Path("audit.html").read_text()
