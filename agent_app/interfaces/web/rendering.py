"""HTML from the templates. Everything is escaped, so text from users, pictures and models stays text."""

import functools
import json
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import jinja2

from agent_app.batch.viewer import viewer_file
from agent_app.language.page_texts import Texts

_HERE = Path(__file__).parent
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_HERE / "templates"), autoescape=True, trim_blocks=True, lstrip_blocks=True
)


def link(route: str, **query: object) -> str:
    """Relative, so that it works under any path of a proxy."""
    return f"mine/{route}?{urlencode({name: value for name, value in query.items() if value is not None})}"


_TEMPLATES.globals["link"] = link
_TEMPLATES.filters["json"] = functools.partial(json.dumps, ensure_ascii=False)


def render(template: str, texts: Texts, **facts: Any) -> str:
    return _TEMPLATES.get_template(template).render(texts=texts, **facts)


def page_head(texts: Texts) -> str:
    """The styles are here and not in Gradio's `css`, which it rewrites, and which would not reach a dialog."""
    own = {path.name: path.read_text(encoding="utf-8") for path in (_HERE / "static").iterdir()}
    scripts = [
        *map(viewer_file, ("elements.js", "zoom.js", "results.js")),
        *(own[x] for x in sorted(own) if ".js" in x),
    ]
    return render("head.html", texts, style=viewer_file("viewer.css") + own["page.css"], script="\n".join(scripts))
