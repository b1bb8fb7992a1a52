"""The requests that the API's page offers to send: for each route, bodies by their titles."""

# The page puts the key of a real session in its place.
SESSION = "SESSION"

_MIXED = "Where is the station, please? Я не знаю, спросите у этой женщины."

EXAMPLES: dict[str, dict[str, object]] = {
    "/detect": {
        "One text": {"text": "Où est la gare ?"},
        "A batch": {"texts": ["Où est la gare ?", "Wo ist der Bahnhof?", "駅はどこですか"]},
        "With hints": {"texts": ["la casa", "la casa"], "hints": ["it", "es-MX,en;q=0.5"]},
    },
    "/rank": {
        "One text": {"text": "la casa"},
        "Among some": {"text": "la casa", "languages": "es,it,pt", "k": 2},
    },
    "/shares": {"One text": {"text": _MIXED}, "A batch": {"texts": [_MIXED, "Bom dia a todos."]}},
    "/spans": {"One text": {"text": _MIXED}},
    "/explain": {"One text": {"text": "Velvet robes"}},
    "/sketch": {"One text": {"text": "Velvet robes"}},
    "/classify": {"Two lines": {"text": "Good morning.\nBuongiorno."}},
    "/suggest": {
        "Next words": {"text": "thank you very "},
        "In a session": {"text": "We flew to Zan", "language": "en", "session": SESSION},
    },
    "/followers": {"One word": {"word": "thank"}},
    "/learn": {
        "A sentence": {"session": SESSION, "text": "Zanzibar is lovely in June.", "language": "en"}
    },
}
UPLOADED = "id,comment\n1,Good morning to you all.\n2,Buongiorno a tutti.\n"
