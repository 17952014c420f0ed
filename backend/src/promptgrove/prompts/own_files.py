"""An application's own images and PDFs, in the request of a promoted prompt."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from promptgrove.core.errors import InputError
from promptgrove.core.prompting.chat import Message
from promptgrove.core.prompting.media import is_file_name, media_type, untagged, with_contents
from promptgrove.core.prompting.rendering import PromptTemplate, media_templates
from promptgrove.tabular.folders import DiskFolder


def with_own_files(
    messages: list[Message],
    template: PromptTemplate,
    cells: Mapping[str, str],
    values: Mapping[str, Any],
    folder: Path | None,
) -> list[Message]:
    """A history may be a stranger's words, so no name in one is read from the disk.

    Without a `folder`, as for a request over HTTP, no name is read at all.
    """
    contents = {}
    for _, source in media_templates(template.prompt, cells):
        if is_file_name(name := source.render_source(cells)):
            if folder is None:
                raise InputError(f'"{untagged(name)}" names a file. Give a URL or a data URL.')
            given = next((values[c] for c in source.variables if cells[c] == name), None)
            contents[name] = _content(untagged(name), given, folder)
    return with_contents(messages, contents.get) if contents else messages


def _content(name: str, given: object, folder: Path) -> bytes:
    try:
        if isinstance(given, Path):
            given = given.read_bytes()
        content = given if isinstance(given, bytes) else DiskFolder(folder).read(name)
        media_type(content)
    except InputError as error:
        raise InputError(f'The file "{name}" {error}.') from None
    return content
