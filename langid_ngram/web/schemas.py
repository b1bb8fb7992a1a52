"""The JSON that the API takes and gives. The OpenAPI document is made from these."""

from collections.abc import Iterable
from typing import Annotated, Literal, NotRequired

from pydantic import BaseModel, ConfigDict, Field, field_validator
from typing_extensions import TypedDict  # Pydantic refuses the standard one before Python 3.12.

from langid_ngram.full.model import MOST_LANGUAGES
from langid_ngram.full.weights import MOST_HINT_CHARACTERS, MOST_HINTED_TAGS
from langid_ngram.web.limits import (
    MOST_LEARNED_CHARACTERS,
    MOST_TRACED_CHARACTERS,
)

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
    text: str | None = Field(None, description="One text.")
    texts: list[str | None] | None = Field(
        None, fail_fast=True, description="A batch, instead of `text`. A null is an empty text."
    )
    hints: list[Hint] | None = Field(
        None, fail_fast=True, description="One for each of `texts`. A null leaves it to `hint`."
    )


class _Text(Request):
    text: str


# The last base's fields come first, so the documentation starts with the text.
class BatchRequest(Options, _Texts):
    pass


class TextRequest(Options, _Text):
    pass


class RankRequest(TextRequest):
    k: int = Field(3, ge=1, le=MOST_LANGUAGES, description="How many to give.")


class TraceRequest(TextRequest):
    text: str = Field(description=f"At most {MOST_TRACED_CHARACTERS:,} characters.")


class FileRequest(TextRequest):
    text: str = Field(description="A sentence a line.")


class UploadOptions(BaseModel):
    """They come in the address, and mean what the options of `classify` do."""

    model_config = ConfigDict(extra="forbid")

    name: str = Field(
        "file",
        min_length=1,
        max_length=255,
        description="The file's name, whose suffixes tell its format and compression.",
        examples=["comments.csv"],
    )
    column: str | None = Field(
        None,
        pattern=r"\S",
        description="The column of text in records: a name, post.body or a number.",
        examples=["comment"],
    )
    header: bool | None = Field(
        None, description="Whether a table's first row is a header, if no column is named."
    )
    sheet: str | None = Field(None, description="The sheet to read in a workbook.")
    lines: bool = Field(False, description="Read whole lines, even of records.")
    split: bool = Field(False, description="Cut wrapped prose into sentences.")
    encoding: Tag = Field("utf-8", description="The file's encoding, such as cp1252 or utf-16.")
    errors: Literal["strict", "replace"] = Field(
        "strict", description="Refuse bytes that do not decode, or replace them."
    )
    on_error: Literal["stop", "skip"] = Field(
        "stop", description="Stop at a broken record, or skip it and name it in `notes`."
    )
    languages: str | None = Field(None, description="Choose only among these: en,fr.")
    hint: str | None = Field(
        None, max_length=MOST_HINT_CHARACTERS, description="The languages that you expect: pt,es."
    )


class SuggestRequest(Request):
    text: str = Field(description="The text before the cursor.")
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
    session: str = Field(description="From `/sessions`.")
    text: str = Field(
        description=f"Finished sentences, at most {MOST_LEARNED_CHARACTERS:,} characters."
    )
    language: WordModelName | None = Field(
        None, description="The word model that learns. Without it, that of each sentence."
    )
    previous: WordModelName | None = Field(None, description="As for `/suggest`.")
    replaces: str = Field("", description="Sentences to forget, since `text` corrects them.")


class FollowersRequest(Request):
    word: str
    language: WordModelName | None = Field(None, description="The word model.")
    k: Places = 10


class Result(TypedDict):
    language: str
    confidence: float
    script: str


class Results(TypedDict):
    results: Iterable[Result]


class Shares(TypedDict):
    shares: dict[str, float]


class ManyShares(TypedDict):
    results: Iterable[Shares]


class Span(TypedDict):
    start: int
    end: int
    language: str
    confidence: float


class Spans(TypedDict):
    spans: Iterable[Span]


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


class Choice(TypedDict):
    """Something to pick: its `tags`, its other `names` and `codes`, and the languages under it."""

    name: str
    tags: list[str]
    names: list[str]
    codes: list[str]
    covers: list[str]
    is_familiar: bool


class Languages(TypedDict):
    full: list[str]
    letters: list[str]
    words: list[str]
    followed: list[str]
    candidates: list[str] | None
    letter_candidates: list[str]
    names: dict[str, str]
    choices: list[Choice]


class Language(TypedDict):
    tag: str
    name: str


class Letters(TypedDict):
    unigram: dict[str, float]
    bigram: dict[str, dict[str, float]]


class OpenedSession(TypedDict):
    session: str


class Learned(TypedDict):
    language: str


class Health(TypedDict):
    status: Literal["ok"]
    version: str


class Error(TypedDict):
    detail: str


class FileError(Error):
    """`is_table` says that `columns` are the first row's cells, which may not be a header."""

    sheets: NotRequired[list[str]]
    columns: NotRequired[list[str]]
    is_table: NotRequired[bool]
