"""Anthropic's Messages API as it is documented on the wire, for a `Site` to serve."""

import json

PATH = "/v1/messages"
CRITIQUE = {"critique": "Trop familier.", "rewrite": "Bonjour Madame, voici votre facture."}


def variables(site):
    return {"ANTHROPIC_API_KEY": "dummy", "ANTHROPIC_BASE_URL": site.url}


def _error(kind, code=None):
    details = {"details": {"error_code": code}} if code else {}
    return {"type": "error", "error": {"type": kind, "message": "Refused.", **details}}


def refusal(status, kind, code=None, **headers):
    content = json.dumps(_error(kind, code)).encode()
    return status, {"Content-Type": "application/json", **headers}, content


def streamed(answer, stop_reason="end_turn", *, breaks_with=None):
    """`breaks_with` ends it half-way: with an error of that type, or for "", in silence."""
    text = answer if isinstance(answer, str) else json.dumps(answer)
    message = {"id": "msg_1", "type": "message", "role": "assistant", "model": "claude-stand-in"}
    message |= {
        "content": [],
        "stop_reason": None,
        "usage": {"input_tokens": 11, "output_tokens": 1},
    }
    events = [
        ("message_start", {"message": message}),
        (
            "content_block_start",
            {"index": 0, "content_block": {"type": "thinking", "thinking": "", "signature": ""}},
        ),
        ("content_block_stop", {"index": 0}),
        ("content_block_start", {"index": 1, "content_block": {"type": "text", "text": ""}}),
        ("content_block_delta", {"index": 1, "delta": {"type": "text_delta", "text": text}}),
    ]
    if breaks_with is None:
        ending = {"delta": {"stop_reason": stop_reason}, "usage": {"output_tokens": 7}}
        events += [
            ("content_block_stop", {"index": 1}),
            ("message_delta", ending),
            ("message_stop", {}),
        ]
    elif breaks_with:
        events.append(("error", _error(breaks_with)))
    wire = "".join(
        f"event: {name}\ndata: {json.dumps({'type': name, **data})}\n\n" for name, data in events
    )
    return 200, {"Content-Type": "text/event-stream"}, wire.encode()


def analysis(**fields):
    names = [
        "number",
        "date",
        "dueDate",
        "seller",
        "buyer",
        "net",
        "tax",
        "total",
        "currency",
        "iban",
    ]
    return {
        "summary": "Une facture de toiture.",
        "documentType": "invoice",
        "parties": [
            {"name": "Octave Brunel", "role": "client"},
            {"name": "Zoé Absente", "role": "témoin"},
        ],
        "dates": [{"date": "2025-03-14", "label": "émission"}],
        "fields": dict.fromkeys(names) | fields,
    }
