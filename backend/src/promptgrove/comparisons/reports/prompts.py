"""What a report shows of a version."""

from promptgrove.core.prompting.outline import outline
from promptgrove.core.prompting.prompt import OPTIONS
from promptgrove.prompts.schemas import VersionView


def titled_texts(version: VersionView) -> list[tuple[str, str]]:
    titles = {key: key.replace("_", " ") for key in OPTIONS} | {"history": "history column"}
    titles["nearest"] = "nearest examples"
    texts = [(titles.get(name, f"{name} message"), text) for name, text in outline(version.prompt)]
    if version.agent:
        texts += [(f"file {name}", text) for name, text in version.agent.files.items()]
    return [(title, text) for title, text in texts if text]
