"""An example of each request's body and of the commonest replies, by the name of its schema."""

from pydantic import JsonValue

_FILE_HASH = "f9c181f7196717dfb698b8c81c913a30f21d31dda3c22cab864969aad700268d"
_BOX: JsonValue = [0.228, 0.249, 0.309, 0.261]

EXAMPLES: dict[str, JsonValue] = {
    "UploadForm": {"document": "invoice.pdf", "folderHash": "demo"},
    "RetryBody": {"lang": "fra+eng"},
    "CorrectionsBody": {"total": "1 481,40"},
    "PaperChanges": {"fields": {"total": "1 481,40"}, "review": "approved"},
    "PaperStarts": {"starts": [1, 3]},
    "NewFolder": {"name": "November", "folderHash": "november"},
    "FolderChanges": {"name": "November 2025"},
    "DismissalNote": {"note": "Checked with the supplier"},
    "ExportChoice": {"documents": [{"fileHash": _FILE_HASH}]},
    "LineDecision": {"needsNoPaper": True, "note": "Bank charges"},
    "ChosenAccount": {"account": "6061"},
    "NewItem": {"label": "Power of attorney"},
    "ItemChange": {"state": "not-needed", "note": "Outside the zone"},
    "OfficeText": {"text": "[proof-of-address]\nmonths = 12\n"},
    "Downloads": {"folderHash": "demo", "urls": ["https://example.org/invoice.pdf"]},
    "FeedAddress": {"url": "https://example.org/feed.xml"},
    "CritiqueForm": {"action": "analyze", "content": "Hello, here is your invoice."},
    "Accepted": {
        "fileHash": _FILE_HASH,
        "folderHash": "demo",
        "status": "processing",
        "alreadyPending": False,
    },
    "FieldValue": {
        "value": "1481.40",
        "source": "text",
        "page": 1,
        "box": _BOX,
        "sure": True,
        "confidence": 1,
        "reasons": ["adds-up", "labelled"],
        "alternatives": [],
    },
    "Hits": {
        "hits": [
            {
                "folderHash": "demo",
                "fileHash": _FILE_HASH,
                "fileName": "invoice.pdf",
                "page": 1,
                "snippet": "Total TTC 1 481,40 €",
                "marks": [[0, 5]],
                "boxes": [_BOX],
            }
        ],
        "hasMore": False,
        "incomplete": False,
    },
    "ErrorReply": {
        "error": {"code": "not-found", "message": "There is no folder demo. Check its folderHash."}
    },
}
