"""The JSON that the API takes and gives. The OpenAPI document is made from these."""

from typing import Annotated, Literal, NotRequired

from pydantic import BaseModel, ConfigDict, Field, field_validator
from typing_extensions import TypedDict  # Pydantic refuses the standard one before Python 3.12.

from langid_ngram.full.model import MOST_LANGUAGES
from langid_ngram.full.weights import MOST_HINT_CHARACTERS, MOST_HINTED_TAGS
from langid_ngram.web.limits import (
    MOST_LEARNED_CHARACTERS,
    MOST_TRACED_CHARACTERS,
)

_MIXED = "Where is the station, please? Я не знаю, спросите у этой женщины."

Places = Annotated[int, Field(ge=1, le=250, description="How many to give.")]
Tag = Annotated[str, Field(max_length=80)]
Candidates = Annotated[
    Annotated[list[Tag], Field(max_length=MOST_LANGUAGES, fail_fast=True)]
    | Annotated[str, Field(max_length=20 * MOST_LANGUAGES)]
    | None,
    Field(description='Choose only among these: ["en", "fr"] or "en,fr".'),
]
Hint = (
    Annotated[str, Field(max_length=MOST_HINT_CHARACTERS)]
    | Annotated[list[Tag], Field(max_length=MOST_HINTED_TAGS, fail_fast=True)]
    | None
)
Weight = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Kind = Literal["next", "completion", "correction"]
WordModelName = Annotated[str, Field(max_length=255)]


class Request(BaseModel):
    # A misspelt field would otherwise be ignored, and give an answer to another request.
    model_config = ConfigDict(extra="forbid", strict=True)


class Options(Request):
    """What every route of the identifier takes, under the library's names."""

    languages: Candidates = None
    hint: Hint = Field(
        None,
        description="A tag, a list of tags or the value of an Accept-Language header. It settles "
        "a short text, and a clear one overrules it. Unknown tags are passed over.",
    )
    priors: dict[Tag, Weight] | None = Field(
        None,
        max_length=MOST_LANGUAGES,
        description='Languages\' weights, such as {"en": 80, "fr": 20}. The rest share a little.',
    )
    min_confidence: float = Field(
        0, ge=0, le=1, allow_inf_nan=False, description="A less sure answer becomes `und`."
    )

    @field_validator("languages", mode="before")
    @classmethod
    def _refuse_weights(cls, languages: object) -> object:
        if isinstance(languages, dict):
            raise ValueError('it takes tags alone: give their weights as "priors"')
        return languages


class _Texts(Request):
    text: str | None = Field(None, description="One text.", examples=["Où est la gare ?"])
    texts: list[str | None] | None = Field(
        None, fail_fast=True, description="A batch, instead of `text`. A null is an empty text."
    )
    hints: list[Hint] | None = Field(
        None, fail_fast=True, description="One for each of `texts`. A null leaves it to `hint`."
    )


class _Text(Request):
    text: str = Field(examples=[_MIXED])


# The last base's fields come first, so the documentation starts with the text.
class BatchRequest(Options, _Texts):
    pass


class SharesRequest(BatchRequest):
    text: str | None = Field(None, description="One text.", examples=[_MIXED])


class TextRequest(Options, _Text):
    pass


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
    after: str = Field("", description="The text after the cursor. Its start is enough.")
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
    language: WordModelName | None = Field(
        None, description="The word model that learns. Without it, that of each sentence."
    )
    previous: WordModelName | None = Field(None, description="As for `/suggest`.")
    replaces: str = Field("", description="Sentences to forget, since `text` corrects them.")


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


class Shares(TypedDict):
    shares: dict[str, float]


class ManyShares(TypedDict):
    results: list[Shares]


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
    erase_after: str
    insert: str


class Suggestions(TypedDict):
    language: str
    suggestions: list[Suggestion]
    note: NotRequired[str]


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
