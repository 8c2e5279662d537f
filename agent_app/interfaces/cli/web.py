"""`agent-app web`"""

import os
import signal
import socket
from typing import Annotated

import typer

from agent_app.core.errors import InputError
from agent_app.interfaces.cli.options import AgentOptions, with_agent_options
from agent_app.interfaces.cli.starting import start_agent


@with_agent_options
def web(
    options: AgentOptions,
    port: Annotated[int, typer.Option(min=0, max=65535)] = 7860,
    host: Annotated[str, typer.Option(help="Any but loopback needs AGENT_APP_PASSWORD.")] = "127.0.0.1",
) -> None:
    """Serve the web app."""
    from agent_app.config.settings import secret

    password = secret("AGENT_APP_PASSWORD")
    if host not in ("127.0.0.1", "localhost", "::1") and not password:
        raise InputError(f"serving on {host} needs a password; set AGENT_APP_PASSWORD")
    os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"

    agent = start_agent(**options)

    from agent_app.interfaces.web.server import serve

    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InputError(f"cannot listen on {host}:{port} ({error.strerror}); try another --port") from error
    url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
    # Uvicorn raises the signal again after shutting down, which by default would leave the uploads behind.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    serve(agent, listener, password, lambda: typer.echo(f"agent-app is at {url} (Ctrl-C stops it)"))
