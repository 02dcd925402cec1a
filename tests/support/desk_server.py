"""The review desk for tests: in this process without a browser, or as the real command."""

import os
import re
from contextlib import contextmanager, nullcontext
from pathlib import Path

import lxml.html
from starlette.testclient import TestClient

from copydesk.api import Copydesk
from copydesk_desk.address import Access
from copydesk_desk.server import create_app
from support import prefect_server
from support.newsroom import wait_until


class Page:
    """A page as a browser with no script has it."""

    def __init__(self, desk, response):
        self.desk, self.status, self.html = desk, response.status_code, response.text
        self.path = response.url.path
        self.tree = lxml.html.fromstring(response.text)
        self.fields = {}
        for form in self.tree.xpath("//form[@id='review']"):
            self.action = form.get("action")
            sent = form.xpath(".//input[@type='hidden' or @checked]")
            self.fields = {field.name: field.get("value") for field in sent}
            for box in form.xpath(".//textarea[@name]"):  # a browser drops the first line break
                self.fields[box.name] = (box.text or "").removeprefix("\n")

    def texts(self, path):
        return [" ".join(found.text_content().split()) for found in self.tree.xpath(path)]

    @property
    def text(self):
        return self.texts("//main")[0]

    @property
    def titles(self):
        return self.texts("//a[@class='title']")

    @property
    def unused(self):
        return self.texts("//textarea[@readonly]")

    def item_id(self, card):
        return self.tree.xpath(f"//li[@id='{card}']//input[@type='radio']/@name")[0]

    def choice(self, card):
        return self.fields[self.item_id(card)]

    def words(self, card):
        return self.fields[self.item_id(card) + ".words"]

    def choose(self, card, option, words=None):
        assert self.tree.xpath(f"//li[@id='{card}']//input[@value='{option}']"), option
        self.fields[self.item_id(card)] = option
        if words is not None:
            self.fields[self.item_id(card) + ".words"] = words
        return self

    def type(self, **fields):
        assert fields.keys() <= self.fields.keys()
        self.fields |= fields
        return self

    def save(self):
        """What the script does. Returns the article as it is then marked."""
        self.fields["turn"] = str(int(self.fields["turn"]) + 1)
        address = self.action.partition("?")[0] + "/save"
        news = self.desk.client.post(address, data=self._sent()).raise_for_status().json()
        self.fields["seen"] = news["seen"]
        self.news = news
        for id, words in news["openings"].items():
            if self.fields.get(f"{id}.words.opening", 0) == self.fields.get(f"{id}.words"):
                self.fields |= {f"{id}.words": words, f"{id}.words.opening": words}
        return "".join(block["html"] for block in news["blocks"])

    def press(self, button, **content):
        """Press the button whose value starts so, and wait for whatever it sets going."""
        value = self.tree.xpath(f"//button[starts-with(@value, '{button}')]/@value")[0]
        return self.desk.post(self.action, data={**self._sent(), "do": value}, **content)

    def submit(self, label):
        """Press a button of one of the small forms, such as a notice's Undo."""
        [button] = self.tree.xpath(f"//form[not(@id)]//button[normalize-space()='{label}']")
        form = next(button.iterancestors("form"))
        data = {name: [] for name, _ in form.form_values()}
        for name, value in form.form_values():
            data[name].append(value)
        return self.desk.post(
            form.action, data={**data, button.get("name", ""): button.get("value")}
        )

    def _sent(self):
        return {name: re.sub("\r?\n", "\r\n", value) for name, value in self.fields.items()}


class Desk:
    def __init__(self, client, api, is_working):
        self.client, self.api, self.is_working = client, api, is_working

    def get(self, path):
        return Page(self, self.client.get(path))

    def open(self, run_id):
        return self.get(f"/runs/{run_id}")

    def post(self, path, **content):
        response = self.client.post(path, follow_redirects=False, **content)
        if self.is_working:
            self.settle()
        return (
            self.get(response.headers["location"]) if response.is_redirect else Page(self, response)
        )

    def settle(self):
        wait_until(lambda: all(task.state != "pending" for task in self.api.tasks.unfinished()))

    def as_editor(self, name):
        """The same desk in another person's browser."""
        other = Desk(_client(self.client.app), self.api, self.is_working)
        other.post("/editor", data={"editor": name})
        return other


def _client(app):
    return TestClient(app, base_url="http://127.0.0.1")


@contextmanager
def opened_desk(access=None, *, working=True, after=lambda: None):
    """With `working` false, it is a desk that is stopped before it begins on what it is asked."""
    with Copydesk.open() as api, api.tasks.running(after=after) if working else nullcontext():
        yield Desk(_client(create_app(api, access or Access())), api, working)


class DeskCommand:
    """`copydesk desk`, running in the current folder."""

    def __init__(self, **env):
        self.port = prefect_server.free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {**os.environ, "COPYDESK_EDITOR": "Ada", **env}

    def __enter__(self):
        self.command = prefect_server.Background(Path.cwd(), self.env, "desk", "--port", self.port)
        self.command.wait_for(f"The desk is at {self.url}")
        return self

    def __exit__(self, *_):
        self.command.stop()

    def kill(self):
        self.command.process.kill()
        self.command.process.wait()

    start = __enter__
