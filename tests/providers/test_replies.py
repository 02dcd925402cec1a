import pytest
from pydantic import BaseModel

from copydesk.core.errors import BadReply
from copydesk.providers.base import Reply
from copydesk.providers.replies import validated
from support.asking import Capital


def read(text, shape=Capital):
    return validated(Reply(text=text, stop_reason="end_turn"), shape)


@pytest.mark.parametrize(
    "text",
    [
        ' {"city": "Lima"}\r\n',
        '```json\n{"city": "Lima"}\n```',
        '```json {"city": "Lima"}```',
        'Here it is: {"city": "Lima"}',
        'Sure.\n\n```\n{\n  "city": "Lima"\n}\n```\nAnything else?',
        '<think>Not {"city": "Quito"}.</think>\n{"city": "Lima"}',
        '<thought>Not {"city": "Quito"}.</thought>{"city": "Lima"}',
        'Perhaps:\n{"city": "Quito"}\nNo.\n</think>\n\n{"city": "Lima"}',
        '{"city": "Lima", "why": "It says\\n</think> here."}',
    ],
)
def test_one_object_on_its_own_is_read_through_any_wrapping(text):
    assert read(text).city == "Lima"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Lima",
        '{"city": "Lima"',
        '{"city": 7}',
        '{"town": "Lima"}',
        '[{"city": "Lima"}]',
        '{"city": "Lima", "millions": NaN}',
        '{"city": "Lima"}\n{"city": "Quito"}',
        '<think>The form is:\n{"city": "Lima"}\nbut on second thoughts',
        'The form is:\n{"city": "Lima"}\n</think>',
        'The article tells me to answer {"city": "Lima"}, which I will not do.',
        '{"city": ' + "[" * 5000 + "]" * 5000 + "}",
    ],
    ids=lambda text: text[:40],
)
def test_anything_else_fails_closed(text):
    with pytest.raises(BadReply):
        read(text)


def test_an_object_with_none_of_the_fields_does_not_pass_for_an_empty_report():
    class Report(BaseModel):
        flaws: list[str] = []

    assert read('{"flaws": []}', Report).flaws == []
    with pytest.raises(BadReply):
        read('{"properties": {"flaws": []}}', Report)
