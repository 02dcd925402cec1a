"""A real WordPress and MariaDB of the test's own, from Debian's packages, on loopback.

    with wordpress_site() as site:
        post = site.create("author", content="<p>Words.</p>")

The site cannot call out, send mail or run its cron.
"""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx2
import pytest

PACKAGE = Path("/usr/share/wordpress")
USERS = {"desk": "editor", "editor": "editor", "author": "author", "reader": "subscriber"}
LOGIN_PASSWORD = "dummy-password-for-tests"
_PATH = f"{os.defpath}:/usr/sbin"

_CONFIG = """<?php
define('DB_NAME', 'site'); define('DB_USER', 'root'); define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:{socket}'); define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', '{url}'); define('WP_SITEURL', '{url}'); define('WP_ENVIRONMENT_TYPE', 'local');
define('WP_HTTP_BLOCK_EXTERNAL', true); define('DISABLE_WP_CRON', true);
define('AUTOMATIC_UPDATER_DISABLED', true);
$table_prefix = 'wp_';
if (!defined('ABSPATH')) define('ABSPATH', __DIR__ . '/');
require_once ABSPATH . 'wp-settings.php';
"""
_OFFLINE = """<?php
add_filter('pre_wp_mail', '__return_false');
add_filter('pre_http_request', fn() => new WP_Error('offline', 'offline'));
add_filter('pre_option_show_avatars', '__return_zero');
"""
_INSTALL = """
require_once ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install('Test', 'admin', 'admin@example.org', false, '', $input['password']);
foreach ($input['users'] as $name => $role) {
    $user = ['user_login' => $name, 'user_pass' => $input['password'], 'role' => $role];
    $id = wp_insert_user($user);
    $made = WP_Application_Passwords::create_new_application_password($id, ['name' => 'tests']);
    $output[$name] = WP_Application_Passwords::chunk_password($made[0]);
}
"""


class Site:
    def __init__(self, folder, url):
        self.folder, self.url, self.passwords = folder, url, {}

    def php(self, code, installing=False, **given):
        """Run PHP inside WordPress, with `given` as `$input`, and return its `$output`."""
        start = "define('WP_INSTALLING', true);" * installing + "require 'wp-load.php';"
        read = "$input = json_decode(stream_get_contents(STDIN), true); $output = null;"
        script = f'{start} {read} {code} echo "\\n", json_encode($output);'
        done = subprocess.run(
            ["php", "-r", script], cwd=self.folder, input=json.dumps(given), **_CAPTURED
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return json.loads(done.stdout.splitlines()[-1])

    def call(self, user, method, route, params=(), **options):
        """One REST request as this user, and its JSON."""
        query = {"rest_route": f"/wp/v2/{route}", "context": "edit", **dict(params)}
        auth = (user, self.passwords[user])
        reply = httpx2.request(method, f"{self.url}/", params=query, auth=auth, **options)
        assert reply.is_success, reply.text
        return reply.json()

    def create(self, user="editor", *, title="The pool", status="pending", **fields):
        """A new post's id."""
        fields |= {"title": title, "status": status}
        return self.call(user, "POST", "posts", json=fields)["id"]

    def edit(self, post, user="editor", **fields):
        self.call(user, "POST", f"posts/{post}", json=fields)

    def post(self, post):
        """A post's title, excerpt, content, status and tag names, as stored."""
        found = self.call("editor", "GET", f"posts/{post}")
        tags = self.call("editor", "GET", "tags", {"post": post})
        texts = {name: found[name]["raw"] for name in ("title", "excerpt", "content")}
        return texts | {"status": found["status"], "tags": sorted(tag["name"] for tag in tags)}

    def autosaves(self, post):
        found = self.call("editor", "GET", f"posts/{post}/autosaves")
        return [{n: one[n]["raw"] for n in ("title", "excerpt", "content")} for one in found]

    def clear(self):
        """Remove every post and tag."""
        tables = "['posts', 'postmeta', 'term_relationships', 'comments']"
        self.php(f"foreach ({tables} as $t) $wpdb->query('DELETE FROM wp_' . $t);")


_CAPTURED = {"capture_output": True, "text": True, "env": {"PATH": _PATH}}


@contextmanager
def _running(*command, **environment):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    env = {"PATH": _PATH, **environment}
    with subprocess.Popen([*map(str, command)], env=env, **quiet) as process:
        try:
            yield
        finally:
            process.kill()


def _wait_for(family, address):
    for _ in range(600):
        with socket.socket(family) as probe:
            if probe.connect_ex(address) == 0:
                return
        time.sleep(0.1)
    raise TimeoutError(f"nothing listens at {address}")


@contextmanager
def wordpress_site():
    """A running site. The test is skipped where WordPress, MariaDB or PHP is missing."""
    if not (PACKAGE.is_dir() and all(shutil.which(p, path=_PATH) for p in ("mariadbd", "php"))):
        pytest.skip("needs apt install wordpress mariadb-server php-cli php-mysql")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="copydesk-wp-")))
        database = [
            "--no-defaults",
            f"--datadir={folder}/data",
            *["--user=root"] * (os.geteuid() == 0),
        ]
        normal = "--auth-root-authentication-method=normal"
        subprocess.run(["mariadb-install-db", *database, normal], check=True, **_CAPTURED)
        at = f"--socket={folder}/socket"
        quick = "--innodb-flush-log-at-trx-commit=0"
        stack.enter_context(_running("mariadbd", *database, at, "--skip-networking", quick))
        _wait_for(socket.AF_UNIX, f"{folder}/socket")
        create = ["mariadb", "--no-defaults", at, "-uroot", "-e", "CREATE DATABASE site"]
        subprocess.run(create, check=True, **_CAPTURED)

        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        site = Site(folder / "site", f"http://127.0.0.1:{port}")
        subprocess.run(["cp", "-rL", PACKAGE, site.folder], **_CAPTURED)
        config = _CONFIG.format(socket=f"{folder}/socket", url=site.url)
        (site.folder / "wp-config.php").write_text(config)
        (site.folder / "wp-content/mu-plugins").mkdir()
        (site.folder / "wp-content/mu-plugins/offline.php").write_text(_OFFLINE)
        site.passwords = site.php(_INSTALL, True, users=USERS, password=LOGIN_PASSWORD)
        cache = ["-d", "opcache.enable_cli=1"]
        stack.enter_context(_running("php", *cache, "-S", f"127.0.0.1:{port}", "-t", site.folder))
        _wait_for(socket.AF_INET, ("127.0.0.1", port))
        yield site
