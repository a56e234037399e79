"""Serves the page to this computer alone."""

import socket
import warnings
from typing import Any

import uvicorn
from shiny import App
from starlette.datastructures import Headers
from starlette.middleware.trustedhost import TrustedHostMiddleware

from .. import Note
from .page import page
from .server import Own, serve

HOSTS = ["127.0.0.1", "localhost"]


def run_app(listener: socket.socket, own: Own | None) -> None:
    """Until Ctrl-C."""
    warnings.simplefilter("ignore", Note)  # the page shows those that matter
    app = App(page(has_own=own is not None), lambda inputs, _, tab: serve(inputs, tab, own))

    async def for_our_page_alone(scope: Any, receive: Any, send: Any) -> None:
        """A browser lets any site open a socket to this computer, and so read the user's table."""
        headers = Headers(scope=scope) if scope["type"] == "websocket" else None
        if headers and headers.get("origin") != f"http://{headers['host']}":
            await send({"type": "websocket.close"})
        else:
            await app(scope, receive, send)

    guarded = TrustedHostMiddleware(for_our_page_alone, HOSTS)
    uvicorn.Server(uvicorn.Config(guarded, log_level="warning")).run([listener])
