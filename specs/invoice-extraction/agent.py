"""The pipeline under test: one prompt, one model call."""

import os

from clausewright import Reply, Request

from .stand_in import complete


def extract(request: Request) -> Reply:
    # As with a provider's alias, what stands behind the name can change while no file here does.
    model = os.environ.get("INVOICE_MODEL", "stand-in-1")
    outcome, text, fields = complete(model, request.prompt, request.text)
    return Reply(outcome, text, fields=fields | {"policy_version": request.document.version}, model=model)
