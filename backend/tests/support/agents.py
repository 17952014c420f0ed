"""One small agent, reachable in each of the three ways, and a reflection that can mend it."""

import json
import re
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.provider import last_message

# It shouts if style.md says so, and ends with the mark that settings.json gives.
LOGIC = """
import json, os, sys, time

def answer(message, files):
    if message == "hang":
        time.sleep(600)
    if message == "crash":
        os._exit(7)
    if message == "raise":
        raise KeyError("no such order")
    text = message.upper() if "Shout" in files["style.md"] else message
    return text + json.loads(files["settings.json"])["mark"]

def own_files():
    here = os.path.dirname(os.path.realpath(__file__))
    names = ("style.md", "settings.json")
    return {name: open(os.path.join(here, name), encoding="utf-8-sig").read() for name in names}

async def reply(message, context):
    if message == "junk":
        return 42
    return {"content": answer(message, context["files"]), "trace": {"looked_up": message}}

if __name__ == "__main__":
    message = sys.stdin.read()
    if message == "junk":
        sys.stdout.buffer.write(bytes([255, 254]))
    else:
        print(answer(message, own_files()))
"""
FILES = {"style.md": b"\xef\xbb\xbfBe brief.\r\n", "settings.json": b'{"mark": ""}'}
PYTHON = {"python": "agent:reply", "max_concurrency": 2}
COMMAND = {"command": [sys.executable, "-IS", "agent.py"]}


def write_agent(project, rows, adapter, logic=LOGIC, **keys):
    (project.folder / "agent.py").write_text(logic)
    for name, data in FILES.items():
        (project.folder / name).write_bytes(data)
    agent = {"input": "{{q}}", "files": list(FILES), **adapter}
    return project.write(rows, prompt=None, model=None, agent=agent, **keys)


def files_now(project):
    return {name: (project.folder / name).read_bytes() for name in FILES}


def mend(body):
    """Blames the first file that is still wrong. Its first try at the JSON does not parse."""
    request = last_message(body)
    shown = "".join(re.findall(r"<current_prompt>(.*?)</current_prompt>", request, re.DOTALL))
    if "Be brief" in shown and "Shout" not in shown:
        return "<file>style.md</file><new_prompt>Be brief.\nShout.</new_prompt>"
    mend.broke_json, broke = True, getattr(mend, "broke_json", False)
    return f'<file>settings.json</file><new_prompt>{{"mark": "!"{"}" * broke}</new_prompt>'


@contextmanager
def agent_server(respond):
    """`respond(body)` gives a status and a text. Yields the URL, and the requests so far."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            requests.append((body, self.headers))
            status, text = respond(body)
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(text.encode())

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 256

        def handle_error(self, *_):
            pass

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/chat", requests
        finally:
            server.shutdown()


def over_http(body):
    message = body["message"]
    if message == "hang":
        threading.Event().wait(60)
    if message == "crash":
        raise ConnectionAbortedError
    if message in ("raise", "junk"):
        return (500, "no such order") if message == "raise" else (200, "<html>")
    logic = {"__name__": "agent"}
    exec(LOGIC, logic)
    return 200, json.dumps({"content": logic["answer"](message, body["files"])})
