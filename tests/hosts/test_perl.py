from support import run


def test_api(programs):
    result = run("perl", "api.pl")
    assert "\n1.." in result.stdout and "not ok" not in result.stdout
    assert " line " not in result.stderr
