import os
import re
import subprocess
from pathlib import Path

import pytest
import yaml

from promptgrove.tabular.table import MAX_UPLOAD_BYTES

COMPOSE = Path(__file__).parents[3] / "docker-compose.yml"


@pytest.mark.parametrize("address", ["https://prompts.example", "https://prompts.example/"])
def test_caddy_is_given_an_address_without_a_path(address, tmp_path):
    caddy = tmp_path / "caddy"
    caddy.write_text('#!/bin/sh\necho "$@"')
    caddy.chmod(0o700)
    words = yaml.safe_load(COMPOSE.read_text())["services"]["caddy"]["command"]
    variables = {"ADDRESS": address, "PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    said = subprocess.check_output([w.replace("$$", "$") for w in words], env=variables, text=True)
    assert "--from=https://prompts.example" in said.split()


def test_the_manuals_lines_fit_the_server_and_the_compose_file():
    manual = (COMPOSE.parent / "docs/deployment.md").read_text(encoding="utf-8")
    megabytes = int(re.search(r"client_max_body_size (\d+)m", manual)[1])
    assert megabytes * 2**20 > MAX_UPLOAD_BYTES

    service = yaml.safe_load(COMPOSE.read_text())["services"]["app"]
    assert "host.docker.internal:host-gateway" in service["extra_hosts"]
    assert "Environment=OLLAMA_HOST=" in manual
