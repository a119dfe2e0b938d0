import json
import subprocess
from hashlib import scrypt

from support.browser import Pages, client, serving
from support.curation import approve_stories, members_for
from support.news import triplet
from support.product import rows
from triptych.app.web.accounts import Accounts
from triptych.app.web.application import ROUTERS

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


def test_listening_widely_needs_passwords(store, triptych):
    assert "--set-password" in triptych.error("serve", "--host", "0.0.0.0")


def test_sign_in(store, triptych, address):
    with client(address, "Ada") as unchecked:
        name_only = unchecked.cookies
    # Without a terminal of its own, the prompt reads standard input.
    with triptych.start("serve", "--set-password", "Ada", stdin=subprocess.PIPE, start_new_session=True) as setting:
        assert "with the role lead" in setting.communicate(f"{PASSWORD}\n{PASSWORD}\n")[1]
    assert PASSWORD not in (store.folder / "passwords.json").read_text()
    with serving(triptych, "--sign-in") as address, client(address) as ada:
        ada.cookies = name_only
        assert ada.get("/overview").url.path == "/sign-in"
        for name, password in [("Ada", "wrong"), ("Ada", ""), ("Ben", PASSWORD), ("Ben", "")]:
            assert ada.post("/sign-in", data={"name": name, "password": password}).status_code == 401
        signed_in = ada.post("/sign-in", data={"name": "ADA", "password": PASSWORD, "then": "/overview"})
        assert signed_in.url.path == "/overview"
        triptych("serve", "--set-role", "ada", "--role", "annotator")
        assert ada.get("/overview").status_code == 403
        triptych("serve", "--remove-password", "Ada")
        assert ada.get("/overview").url.path == "/sign-in"


def test_each_role_reaches_only_its_own_pages(store):
    # As the first release stored a password, with no role.
    hashed = scrypt(PASSWORD.encode(), salt=b"salt", n=2**14, r=8, p=5).hex()
    (store.folder / "passwords.json").write_text(json.dumps({"Lee": f"salt:{hashed}"}))
    accounts = Accounts(store)
    accounts.set_password("Ann", PASSWORD)
    accounts.set_password("Cur", PASSWORD, "curator")
    assert accounts.without_role() == ["Lee"]
    paths = ("/candidates", "/report", "/annotate", "/adjudicate", "/agreement")
    with Pages(store, accounts) as pages:
        for name, home, statuses, closed in [
            ("Lee", "/", [200, 200, 200, 200, 200], None),
            ("Ann", "/annotate", [403, 403, 200, 200, 200], "curate"),
            ("Cur", "/", [200, 200, 403, 403, 200], "annotate"),
        ]:
            with client(pages.address) as person:
                first_page = person.post("/sign-in", data={"name": name, "password": PASSWORD})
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
