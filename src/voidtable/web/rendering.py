"""Templates and static files."""

from functools import cache
from hashlib import blake2b
from pathlib import Path
from urllib.parse import urlencode

import msgspec
import segno
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from voidtable.engine.clock import write_date, write_duration
from voidtable.engine.modifiers import signed, total
from voidtable.engine.names import plural
from voidtable.errors import Unknown
from voidtable.odds.exact import percent
from voidtable.web.screen import sections

WEB = Path(__file__).parent
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def link(screen: str, **query: object) -> str:
    """A link to another screen of the same seat."""
    given = urlencode({name: value for name, value in query.items() if value not in (None, "")}, doseq=True)
    return f"{screen}?{given}" if given else screen


@cache
def qr_code(url: str) -> Markup:
    code = segno.make(url, error="l", micro=False)
    return Markup(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr", title="QR code"))


def fingerprint(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader([WEB / "templates", WEB / "screens"]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "signed": signed,
        "total": total,
        "percent": percent,
        "plural": plural,
        "date": write_date,
        "duration": write_duration,
        "json": lambda value: msgspec.json.encode(value).decode(),
    }
    environment.globals |= {"link": link, "qr_code": qr_code, "sections": sections}
    environment.globals["ui"] = environment.get_template("ui.html").module
    return environment


def render(template: str, /, **context: object) -> str:
    return _environment().get_template(template).render(context)


def html(template: str, status: int = 200, /, **context: object) -> Response:
    return HTMLResponse(render(template, **context), status)


@cache
def _assets() -> dict[str, str]:
    """Every static file by its path. A game's one stylesheet is the table's sheets and then its own."""
    assets = {
        path.name: path.read_text("utf-8") for path in (WEB / "static").iterdir() if path.suffix in _TYPES
    }
    shared = [*sorted((WEB / "static").glob("*.css")), *sorted((WEB / "screens/table").glob("*.css"))]
    for folder in (WEB / "screens").iterdir():
        sheets = dict.fromkeys([*shared, *sorted(folder.glob("*.css"))])
        assets[f"{folder.name}.css"] = "".join(sheet.read_text("utf-8") for sheet in sheets)
        assets |= {f"{folder.name}/{path.name}": path.read_text("utf-8") for path in folder.glob("*.js")}
    return assets


async def static(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _assets():
        raise Unknown("There is no such file.")
    headers = {"etag": f'"{fingerprint(_assets()[name])}"', "cache-control": "no-cache"}
    if request.headers.get("if-none-match") == headers["etag"]:
        return Response(None, 304, headers)
    return Response(_assets()[name], 200, headers, _TYPES[Path(name).suffix])
