import pytest

from support.prefect_server import Serving


@pytest.mark.slow
def test_with_a_server_the_card_is_also_an_artifact(tmp_path):
    folder = tmp_path / "desk"
    folder.mkdir()
    with Serving(folder) as serving:
        ran = serving.copydesk("eval")
        card = serving.get("/artifacts/copydesk-scorecard/latest")["data"]

        assert ran.code == 0
        assert "| figures | 4/4 |" in card
        assert serving.runs("review") == []
