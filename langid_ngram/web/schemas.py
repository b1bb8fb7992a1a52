"""The JSON that the API takes and gives. The OpenAPI document is made from these."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict  # Pydantic refuses the standard one before Python 3.12.

from langid_ngram.full.model import MOST_LANGUAGES
from langid_ngram.web.limits import MOST_LEARNED_CHARACTERS, MOST_TRACED_CHARACTERS

_MIXED = "Where is the station? Je ne sais pas, demandez à la dame."

Places = Annotated[int, Field(ge=1, le=250, description="How many to give.")]
Candidates = Annotated[
    Annotated[
        list[Annotated[str, Field(max_length=80)]], Field(max_length=MOST_LANGUAGES, fail_fast=True)
    ]
    | Annotated[str, Field(max_length=20 * MOST_LANGUAGES)]
    | None,
    Field(description='Choose only among these: ["en", "fr"] or "en,fr".'),
]
Kind = Literal["next", "completion", "correction"]
WordModelName = Annotated[str, Field(max_length=255)]


class Request(BaseModel):
    # A misspelt field would otherwise be ignored, and give an answer to another request.
    model_config = ConfigDict(extra="forbid", strict=True)


class DetectRequest(Request):
    text: str | None = Field(None, description="One text.", examples=["Où est la gare ?"])
    texts: list[str | None] | None = Field(
        None, fail_fast=True, description="A batch, instead of `text`. A null is `und`."
    )
    languages: Candidates = None


class TextRequest(Request):
    text: str = Field(examples=[_MIXED])
    languages: Candidates = None


class RankRequest(TextRequest):
    k: int = Field(3, ge=1, le=MOST_LANGUAGES, description="How many to give.")


class TraceRequest(TextRequest):
    text: str = Field(
        description=f"At most {MOST_TRACED_CHARACTERS:,} characters.", examples=["Velvet robes"]
    )


class FileRequest(TextRequest):
    text: str = Field(description="A sentence a line.", examples=["Good morning.\nBuongiorno."])


class SuggestRequest(Request):
    text: str = Field(description="The text before the cursor.", examples=["thank you very "])
    k: Places = 3
    language: WordModelName | None = Field(
        None, description="Fixes the word model. Without it, the model follows the text."
    )
    previous: WordModelName | None = Field(
        None, description="The last answer's `language`, kept unless another is clearly better."
    )
    session: str | None = Field(None, description="From `/sessions`: use what it has learned.")


class LearnRequest(Request):
    session: str = Field(description="From `/sessions`.", examples=["..."])
    text: str = Field(
        description=f"Finished sentences, at most {MOST_LEARNED_CHARACTERS:,} characters.",
        examples=["Zanzibar is lovely in June."],
    )
    language: WordModelName = Field(description="The word model that learns.", examples=["en"])


class FollowersRequest(Request):
    word: str = Field(examples=["thank"])
    language: WordModelName | None = Field(None, description="The word model.")
    k: Places = 10


class Result(TypedDict):
    language: str
    confidence: float
    script: str


class Results(TypedDict):
    results: list[Result]


class Span(TypedDict):
    start: int
    end: int
    language: str
    confidence: float


class Spans(TypedDict):
    spans: list[Span]


class Suggestion(TypedDict):
    word: str
    kind: Kind
    erase: str
    insert: str


class Suggestions(TypedDict):
    language: str
    suggestions: list[Suggestion]


class Follower(TypedDict):
    word: str
    share: float


class Followers(TypedDict):
    followers: list[Follower]


class Languages(TypedDict):
    full: list[str]
    letters: list[str]
    words: list[str]
    followed: list[str]
    candidates: list[str] | None
    letter_candidates: list[str]
    names: dict[str, str]


class Language(TypedDict):
    tag: str
    name: str


class Error(TypedDict):
    detail: str
