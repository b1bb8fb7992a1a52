"""The word models' answers. Each method's docstring is its entry in the API's documentation."""

from collections.abc import Iterable
from pathlib import Path

from langid_ngram.errors import InputError
from langid_ngram.tags import parse_tag, unknown_language
from langid_ngram.web import schemas
from langid_ngram.web.limits import MOST_LEARNED_CHARACTERS, check_size
from langid_ngram.web.writers import Writers
from langid_ngram.words import BUNDLED_LANGUAGES, WordModel, pick_language, typed_word
from langid_ngram.words.assist.cursor import edit_for


class Assistant:
    """The bundled word models, after the user's own, which replace those of their languages."""

    def __init__(self, paths: Iterable[Path] = ()) -> None:
        self.writers = Writers()
        self.models: dict[str, WordModel] = {}
        for path in paths:
            model = WordModel(path)
            name = model.language or path.stem
            if name in self.models:
                raise InputError(f"{path} is a second word model for {name}: serve one of them")
            self.models[name] = model
        for language in BUNDLED_LANGUAGES:
            if language not in self.models:
                self.models[language] = WordModel.load(language)

    def suggest(self, request: schemas.SuggestRequest) -> schemas.Suggestions:
        """Next words after a space; inside a word, completions and corrections.

        To take a suggestion, remove `erase` from the end of the text and add `insert`.
        """
        text = request.text
        name = self._name(request.language or request.previous)
        if not request.language and name in BUNDLED_LANGUAGES:
            name = pick_language(text, name)
        model = self.models[name]
        source = model if request.session is None else self.writers.session(request.session, model)
        return {"language": name, "suggestions": _described(text, source.suggest(text, request.k))}

    def learn(self, request: schemas.LearnRequest) -> schemas.Learned:
        """Teach one session a writer's words and phrases."""
        check_size(len(request.text), MOST_LEARNED_CHARACTERS, "characters", "send it in parts")
        name = self._name(request.language)
        self.writers.session(request.session, self.models[name]).learn(request.text)
        return {"language": name}

    def followers(self, request: schemas.FollowersRequest) -> schemas.Followers:
        """The words that most often came after `word` in the corpus, with their shares."""
        found = self.models[self._name(request.language)].followers(request.word, request.k)
        return {"followers": [{"word": word, "share": share} for word, share in found]}

    def _name(self, tag: str | None) -> str:
        if tag is None:
            return next(iter(self.models))
        if tag in self.models:
            return tag
        if (language := parse_tag(tag)[0]) in self.models:
            return language
        raise unknown_language(tag, self.models)


def _described(text: str, words: list[str]) -> list[schemas.Suggestion]:
    typed = typed_word(text)
    start = typed.lower()
    suggestions: list[schemas.Suggestion] = []
    for word in words:
        erase, insert = edit_for(text, typed, word)
        kind: schemas.Kind = "next"
        if typed:
            kind = "completion" if word.lower().startswith(start) else "correction"
        suggestions.append({"word": word, "kind": kind, "erase": erase, "insert": insert})
    return suggestions
