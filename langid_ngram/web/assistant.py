"""The word models' answers. Each method's docstring is its entry in the API's documentation."""

from collections.abc import Iterable
from pathlib import Path
from typing import cast

from langid_ngram.errors import InputError
from langid_ngram.tags import parse_tag, unknown_language
from langid_ngram.web import schemas
from langid_ngram.web.limits import MOST_LEARNED_CHARACTERS, check_size
from langid_ngram.web.writers import Writers
from langid_ngram.words import BUNDLED_LANGUAGES, WordModel, follow_language
from langid_ngram.words.assist.offers import offers
from langid_ngram.words.languages import is_identified, no_model_for
from langid_ngram.words.sources import sentences_of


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

        To take a suggestion, remove `erase` from before the cursor and `erase_after` from after
        it, and put `insert` there. For a language with no word model, `note` says so.
        """
        name = self._name_for(request.text, request.language, request.previous)
        model = self.models.get(name)
        if model is None:
            return {"language": name, "suggestions": [], "note": no_model_for(name)}
        session = None if request.session is None else self.writers.session(request.session, model)
        found = offers(model, request.text, request.after, request.k, session)
        described = [cast(schemas.Suggestion, offer._asdict()) for offer in found]
        return {"language": name, "suggestions": described}

    def learn(self, request: schemas.LearnRequest) -> schemas.Learned:
        """Teach one session a writer's words and phrases."""
        for text in (request.text, request.replaces):
            check_size(len(text), MOST_LEARNED_CHARACTERS, "characters", "send it in parts")
        name = self._name_for("", request.language, request.previous)
        sessions = self.writers.sessions(request.session)
        for session in sessions if request.replaces else ():
            session.forget(request.replaces)
        for sentence in sentences_of(request.text):
            name = self._name_for(sentence + " ", request.language, name)
            if name in self.models:
                self.writers.session(request.session, self.models[name]).learn(sentence)
        return {"language": name}

    def followers(self, request: schemas.FollowersRequest) -> schemas.Followers:
        """The words that most often came after `word` in the corpus, with their shares."""
        found = self.models[self._name(request.language)].followers(request.word, request.k)
        return {"followers": [{"word": word, "share": share} for word, share in found]}

    def _name_for(self, text: str, fixed: str | None, previous: str | None) -> str:
        """That of the model for a text, or else the text's language."""
        if fixed:
            return self._name(fixed)
        name = previous if previous and is_identified(previous) else self._name(previous)
        # A user's own model is left only for a writer who came to it by following the text.
        is_followed = name in BUNDLED_LANGUAGES or (previous and is_identified(name))
        return follow_language(text, name) if is_followed else name

    def _name(self, tag: str | None) -> str:
        if tag is None:
            return next(iter(self.models))
        if tag in self.models:
            return tag
        if (language := parse_tag(tag)[0]) in self.models:
            return language
        raise unknown_language(tag, self.models)
