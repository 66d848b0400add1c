"""The client of a Tussle service: `Client`, and `AsyncClient` with the same methods to await.

A refusal is raised as its type from `tussle.errors`. The replies' types are in `protocol`.
"""

from tussle.client.clients import AsyncClient, Client
from tussle.client.failures import Unreachable
from tussle.client.fights import AsyncRemoteFight, RemoteFight

__all__ = ["AsyncClient", "AsyncRemoteFight", "Client", "RemoteFight", "Unreachable"]
