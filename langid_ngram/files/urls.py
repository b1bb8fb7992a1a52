"""Keeps a URL's secrets out of whatever is shown or stored."""

import re
from urllib.parse import unquote

from langid_ngram.files.options import is_named_as_file

# Joins the links of `zip://a.txt::s3://bucket/all.zip`.
CHAIN = re.compile(r"::(?=[A-Za-z][A-Za-z0-9+.-]+(?:://|::))")

_MASK = "***"
_WEB = re.compile(r"(https?://)(?:[^/?#]*@)?([^?#]*)\??([^#]*).*", re.IGNORECASE | re.DOTALL)
# In `github://owner:repository@commit`, what looks like a password is not one.
_PASSWORD = re.compile(r"\A(?!github:)([^/]+://[^/:]*):[^/]*@")
_URL_IN_TEXT = re.compile(r"\b[a-z][a-z0-9+.-]+://\S+", re.IGNORECASE)

# Parameters that give access, and never choose the file.
_SIGNATURE = re.compile(r"(x-(amz|goog|oss)-)?signature|sig|hmac")
_CREDENTIAL = re.compile(r"(access|auth|private)[-_]?token|api[-_]?key|password")
# What S3, CloudFront, Google and Azure renew together with a signature.
_OF_SIGNATURE = re.compile(
    r"x-(amz|goog|oss)-(algorithm|credential|date|expires|signedheaders|security-token)"
    r"|(aws|oss)accesskeyid|googleaccessid|expires|policy|key-pair-id|keyname"
    r"|s(v|s|rt|p|e|t|pr|r|i|ip|dd|es|k(oid|tid|t|e|s|v)|[au]oid|cid)"
)
# These may choose the file, as in `download?token=...`, unless the path already names one.
_TOKEN = re.compile(r"token|jwt")
_MAY_BE_SECRET = re.compile(r"sig|token|secret|pass|pwd|auth|cred|key|jwt|session|code|[^\W_]{16}")


def is_web(url: str) -> bool:
    return _WEB.match(url) is not None


def unsigned(url: str) -> tuple[str, list[str]]:
    """A web URL up to its query, without a user; and the parameters that may choose the file."""
    scheme, rest, query = _WEB.findall(url)[0]
    parameters = [(unquote(one.partition("=")[0]).lower(), one) for one in query.split("&") if one]
    dropped = [_CREDENTIAL]
    if any(_SIGNATURE.fullmatch(key) for key, _ in parameters):
        dropped += [_SIGNATURE, _OF_SIGNATURE]
    if is_named_as_file(rest):
        dropped.append(_TOKEN)
    kept = [one for key, one in parameters if not any(kind.fullmatch(key) for kind in dropped)]
    return scheme.lower() + rest, kept


def public_name(url: str) -> str:
    """Any URL, or a chain of them, as it may be shown."""
    if not is_web(url):
        first, *rest = CHAIN.split(url, maxsplit=1)
        return "::".join([_PASSWORD.sub(r"\1@", first), *map(public_name, rest)])
    start, parameters = unsigned(url)
    return f"{start}?{'&'.join(map(_masked, parameters))}" if parameters else start


def public_text(message: str) -> str:
    return _URL_IN_TEXT.sub(lambda url: public_name(url[0]), message)


def _masked(parameter: str) -> str:
    if not _MAY_BE_SECRET.search(parameter.lower()):
        return parameter
    key, equals, _ = parameter.partition("=")
    return f"{key}={_MASK}" if equals and len(key) < 32 else _MASK
