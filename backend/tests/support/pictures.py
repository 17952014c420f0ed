"""An experiment that asks for the colour of pictures."""

from support.files import as_url, files_in, image, png
from support.provider import last_message

RED, BLUE = png(255), png(0, 0, 255)
COLOURS = {as_url(RED): "red", as_url(BLUE): "blue"}
PHOTO = image("{{photo}}")


def prompt_with(*parts, system="Name the colour."):
    content = [{"type": "text", "text": "{{q}}"}, *parts]
    return {
        "messages": [{"role": "system", "content": system}, {"role": "user", "content": content}]
    }


def write(project, names, files, parts=(PHOTO,), **keys):
    for name, content in files.items():
        (project.folder / name).parent.mkdir(exist_ok=True)
        (project.folder / name).write_bytes(content)
    rows = [("q", "photo", "a"), *((f"Which? {n}", name, "red") for n, name in enumerate(names))]
    return project.write(rows, **{"prompt": prompt_with(*parts)} | keys)


def colour_in(body):
    return next((COLOURS.get(url, "other") for url in files_in(body)), "none")


def sent(provider, model="task"):
    return [files_in(body) for body in sorted(provider.calls_to(model), key=last_message)]
