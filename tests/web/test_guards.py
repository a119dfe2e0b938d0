import json
import ssl
import subprocess
from hashlib import scrypt

import click
import pytest

from support.browser import Pages, client, serving
from support.curation import approve_stories, members_for
from support.news import triplet
from support.product import rows
from support.proxy import self_signed
from triptych.app.cli.curating import serve
from triptych.app.web import server
from triptych.app.web.accounts import Accounts
from triptych.app.web.application import ROUTERS
from triptych.config.errors import TriptychError

PASSWORD = "an invented password"


def test_other_sites_and_other_names_are_refused(store, address):
    reject = f"/triplet/{'+'.join(members_for(store, triplet(0)))}/reject"
    with client(address, "Ada") as ada, client(address) as stranger:
        assert "default-src 'none'" in ada.get("/").headers["content-security-policy"]
        for headers in [
            {"origin": "https://other.example"},
            {"origin": "null"},
            {"origin": "http://127.0.0.1:1"},
            {"sec-fetch-site": "cross-site"},
            {"sec-fetch-site": "same-site"},
            {"host": "other.example"},
            {"host": "127.0.0.1.other.example:80"},
        ]:
            assert ada.post(reject, headers=headers).status_code == ada.get("/", headers=headers).status_code == 403
        followed_link = {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}
        assert ada.get("/", headers=followed_link).status_code == 200
        assert ada.post(reject, headers=followed_link).status_code == 403
        assert stranger.post(reject).status_code == 401
        assert stranger.post("/sign-in", data={"name": " "}).status_code == 400
        elsewhere = {"name": "Ben", "then": "//other.example"}
        assert stranger.post("/sign-in", data=elsewhere, follow_redirects=False).headers["location"] == "/"
    assert rows(store, "from decisions") == []


def test_listening_widely_needs_passwords_and_https_or_a_flag(store, tmp_path, monkeypatch):
    def would_listen(host, port):  # So that nothing is opened beyond loopback, even if a check fails.
        raise TriptychError("It would listen.")

    def outcome(*options):
        arguments = ["--data-dir", store.data_dir, "--host", "0.0.0.0", *options]
        with pytest.raises((TriptychError, click.UsageError)) as refusal:
            serve.main(list(map(str, arguments)), standalone_mode=False)
        return str(refusal.value)

    monkeypatch.setattr(server, "_listen", would_listen)
    (certificate, key), (_, other_key) = self_signed(tmp_path / "own"), self_signed(tmp_path / "other")
    assert "--set-password" in outcome("--plain-http")
    Accounts(store).set_password("Ada", PASSWORD)
    assert "unencrypted" in outcome()
    assert "go together" in outcome("--certificate", certificate)
    for wrong in [(certificate, other_key), (key, certificate)]:
        assert "its own key" in outcome("--certificate", wrong[0], "--key", wrong[1])
    assert outcome("--plain-http") == outcome("--certificate", certificate, "--key", key) == "It would listen."


def test_sign_in_over_https(store, triptych, address, tmp_path):
    with client(address, "Ada") as unchecked:
        name_only = unchecked.cookies
    # Without a terminal of its own, the prompt reads standard input.
    with triptych.start("serve", "--set-password", "Ada", stdin=subprocess.PIPE, start_new_session=True) as setting:
        assert "with the role lead" in setting.communicate(f"{PASSWORD}\n{PASSWORD}\n")[1]
    assert PASSWORD not in (store.folder / "accounts.json").read_text()
    certificate, key = self_signed(tmp_path / "tls")
    with (
        serving(triptych, "--sign-in", "--certificate", certificate, "--key", key) as address,
        client(address, verify=ssl.create_default_context(cafile=certificate)) as ada,
    ):
        assert address.startswith("https://127.0.0.1:")
        ada.cookies = name_only
        assert ada.get("/overview").url.path == "/sign-in"
        for name, password in [("Ada", "wrong"), ("Ada", ""), ("Ben", PASSWORD), ("Ben", "")]:
            assert ada.post("/sign-in", data={"name": name, "password": password}).status_code == 401
        signed_in = ada.post("/sign-in", data={"name": "ADA", "password": PASSWORD, "then": "/overview"})
        assert signed_in.url.path == "/overview"
        assert signed_in.history[0].headers["set-cookie"].endswith("; secure")
        triptych("serve", "--set-role", "ada", "--role", "annotator")
        assert ada.get("/overview").status_code == 403
        triptych("serve", "--remove-password", "Ada")
        assert ada.get("/overview").url.path == "/sign-in"


def test_accounts_without_a_role_stay_leads_once_and_then_a_missing_role_is_the_least(store, messages):
    hashed = f"salt:{scrypt(PASSWORD.encode(), salt=b'salt', n=2**14, r=8, p=5).hex()}"
    (store.folder / "passwords.json").write_text(json.dumps({"Lee": hashed, "Cur": hashed}))
    (store.folder / "roles.json").write_text(json.dumps({"Cur": "curator"}))
    accounts = Accounts(store)
    assert [accounts.role(name) for name in accounts.names()] == ["lead", "curator"]
    assert accounts.verify_password("Lee", PASSWORD)
    assert "stay leads and can see the outlets: Lee." in messages.text
    assert [(file.name, file.stat().st_mode & 0o77) for file in store.folder.glob("*.json")] == [("accounts.json", 0)]

    accounts.path.write_text(json.dumps({"Lee": {"password": hashed}}))
    (store.folder / "passwords.json").write_text(json.dumps({"Lee": hashed}))
    accounts = Accounts(store)
    assert accounts.role("Lee") == "annotator"
    accounts.set_password("Lee", PASSWORD)
    assert accounts.role("Lee") == "annotator"


def test_each_role_reaches_only_its_own_pages(store):
    accounts = Accounts(store)
    accounts.set_password("Lee", PASSWORD)
    accounts.set_password("Ann", PASSWORD)
    accounts.set_password("Cur", PASSWORD, "curator")
    paths = ("/candidates", "/report", "/annotate", "/adjudicate", "/agreement")
    with Pages(store, accounts) as pages:
        for name, then, home, statuses, closed in [
            ("Lee", "/", "/", [200, 200, 200, 200, 200], None),
            ("Ann", "/events", "/annotate", [403, 403, 200, 200, 200], "curate"),
            ("Cur", "/adjudicate", "/", [200, 200, 403, 403, 200], "annotate"),
        ]:
            with client(pages.address) as person:
                first_page = person.post("/sign-in", data={"name": name, "password": PASSWORD, "then": then})
                assert first_page.url.path == home
                assert ('href="/report"' in first_page.text) == (name != "Ann")
                assert [person.get(path).status_code for path in paths] == statuses
                for route in [route for router in ROUTERS.get(closed, []) for route in router.routes]:
                    answer = person.request(min(route.methods), route.path, follow_redirects=False)
                    assert answer.status_code == (303 if route.path == "/" else 403), route.path
                    assert "Fox News" not in answer.text


def test_signing_out_ends_every_copy_of_that_cookie_and_no_other(pages):
    with client(pages.address, "Ada") as ada, client(pages.address, "Ada") as elsewhere, client(pages.address) as copy:
        copy.cookies = ada.cookies
        assert copy.get("/entities").url.path == "/entities"
        ada.post("/sign-out")
        pages.stop()
        pages.start()
        assert copy.get("/entities").url.path == "/sign-in"
        assert elsewhere.get("/entities").url.path == "/entities"


def test_a_name_in_other_capitals_is_the_same_curator(store, address):
    approve_stories(store, triplet(0), by="Ada")
    with client(address, "ADA") as ada:
        ada.post(f"/triplet/{'+'.join(members_for(store, triplet(1)))}/reject")
    assert rows(store, "select decided_by from decisions") == [("Ada",), ("Ada",)]
