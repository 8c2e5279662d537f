"""Who may see what in the web app."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import httpx
import pytest
from browsing import answers, attach, loaded_pictures, ready, send, start_batch
from playwright.sync_api import expect
from support import CAT, COFFEE, ROOT, free_port, is_listening, started, wait_until

NGINX = """
daemon off; master_process off; pid {folder}/pid; error_log {folder}/log; events {{}}
http {{
  access_log off;
  client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
  uwsgi_temp_path {folder}; scgi_temp_path {folder};
  server {{
    listen 127.0.0.1:{port} ssl; ssl_certificate {folder}/cert; ssl_certificate_key {folder}/key;
    {location}
  }}
}}
"""


def test_visitors_share_no_settings_conversations_or_files(agent, serve, visit):
    url = serve(agent)
    first, second = visit(url), visit(url)
    ready(first).get_by_role("button", name="Settings").click()
    first.get_by_label("Calculate").uncheck()
    with first.expect_response("**/upload?*") as sent:
        send(first, "What is 2+2?", CAT)
    send(second, "What is 2+2?")
    expect(answers(first)).to_contain_text('the tool "Calculate"')
    expect(answers(second)).to_have_text("2+2 = 4")
    expect(second.locator("#past li")).to_have_count(1)
    assert not Path(sent.value.json()[0]).exists()
    with first.expect_response("**/upload?*") as upload:
        attach(first, COFFEE)
    start_batch(first, "How many cats?", CAT)
    expect(first.locator(".ending")).to_have_text("Finished.")

    [uploaded] = upload.value.json()
    parts = [(".sent img", "src"), ("#chat .links a", "href"), (".thumb img", "src"), ("#rows .links a", "href")]
    for path in [
        *(first.locator(part).first.get_attribute(name) for part, name in parts),
        f"gradio_api/file={uploaded}",
    ]:
        assert [page.request.get(f"{url}/{path}").ok for page in (first, second)] == [True, False]
    for path in (uploaded, str(CAT)):
        typed = {"text": "How many cats?", "files": [{"path": path, "meta": {"_type": "gradio.FileData"}}]}
        reply = second.request.post(f"{url}/gradio_api/run/chat", data={"data": ["a", typed, None, [], 6]})
        assert "Attach it again" in reply.text()
    assert second.request.get(f"{url}/gradio_api/file={ROOT}/README.md").status == 403
    assert httpx.get(url, headers={"Host": "elsewhere.test"}).status_code == 403
    serve.service.uploads.sweep(age=0)
    assert not Path(uploaded).exists()


def test_a_file_named_upload_is_only_a_file(agent, serve, tmp_path_factory):
    (other := tmp_path_factory.mktemp("other") / "kept.txt").write_text("kept")
    with httpx.Client(base_url=serve(agent)) as client:
        client.get("/")
        listing = json.dumps([str(other.parent)]).encode()
        [path] = client.post("/gradio_api/upload", files={"files": ("upload", listing)}).json()
        assert client.get(f"/gradio_api/file={path}").content == listing
    serve.service.uploads.sweep(age=0)
    assert (other.exists(), Path(path).exists()) == (True, False)


def test_another_address_needs_a_password(cli):
    assert "AGENT_APP_PASSWORD" in cli("web", "--host", "0.0.0.0").stderr


@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not on PATH (apt install nginx-light)")
def test_the_password_behind_a_tls_proxy(agent, serve, visit, tmp_path):
    """With the manual's own settings for nginx."""
    own, port = serve(agent, "open sesame"), free_port()
    location = re.search(r"^location / \{.*?^\}", (ROOT / "docs/web.md").read_text(), re.DOTALL | re.MULTILINE)[0]
    location = location.replace("http://127.0.0.1:7860", own)
    (tmp_path / "nginx.conf").write_text(NGINX.format(folder=tmp_path, port=port, location=location))
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key -out cert"
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)

    def sign_in(password):
        page.get_by_label("Password").fill(password)
        page.get_by_role("button", name="Sign in").click()

    with started(["nginx", "-e", tmp_path / "log", "-c", tmp_path / "nginx.conf"]):
        wait_until(lambda: is_listening(port))
        page = visit(url := f"https://127.0.0.1:{port}", ignore_https_errors=True)
        expect(page).to_have_title("Sign in · agent-app")
        sign_in("wrong")
        expect(page.get_by_role("alert")).to_have_text("That is not the password.")
        sign_in("open sesame")
        send(page, "How many cups?", COFFEE)
        loaded_pictures(page, ".found img", 1)
        assert [cookie["secure"] for cookie in page.context.cookies()] == [True, True]
        picture = f"{url}/{page.locator('.found img').get_attribute('src')}"

        for password, status in (("open sesame", 200), ("another", 401)):
            serve(agent, password)
            assert page.request.get(picture).status == status
        page.reload()
        sign_in("another")
        expect(answers(page)).to_have_count(1)
        cookies = page.context.cookies()
        page.get_by_role("button", name="Sign out").click()
        expect(page.get_by_label("Password")).to_be_visible()
        page.context.add_cookies(cookies)
        assert page.request.get(picture).status == 401
