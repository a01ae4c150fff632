"""A setting that pyclf lacks gets a message that says what to write instead."""

from collections.abc import Callable, Iterable
from functools import wraps
from inspect import Signature, signature
from typing import Any, TypeVar, cast

from .errors import PyclfError, suggest

Function = TypeVar("Function", bound=Callable[..., Any])
Self = TypeVar("Self")

# Settings of scikit-learn that first tutorials pass.
INSTEAD = {
    "handle_unknown": "Leave it out: a new category always gives zeros.",
    "max_leaf_nodes": "Limit the tree with max_depth, min_samples_leaf or ccp_alpha.",
    "multi_class": "Leave it out for softmax, or wrap the model in OneVsRestClassifier.",
    "penalty": "Regularisation is always L2. Set its strength with C, or give alpha=0 for none.",
    "probability": "For probabilities, write CalibratedClassifierCV(SVC()).",
    "verbose": "Leave it out.",
    "zero_division": "Leave it out: 0 / 0 counts as 0.",
}


def unknown_setting(owner: str, name: str, known: Iterable[str]) -> PyclfError:
    choices = list(known)
    usual = f"{suggest(name, choices)} Or leave it out." if choices else "It has none at all."
    return PyclfError(f"{owner} has no setting {name!r}. {INSTEAD.get(name, usual)}")


def check_keywords(owner: str, given: Iterable[str], wanted: Signature) -> None:
    parameters = wanted.parameters.values()
    known = [own.name for own in parameters if own.kind != own.VAR_POSITIONAL]
    for name in given:
        if name not in known and all(own.kind != own.VAR_KEYWORD for own in parameters):
            raise unknown_setting(owner, name, [own for own in known if own != "self"])


def checks_keywords(function: Function) -> Function:
    """The function, with that check of its keywords."""

    @wraps(function)
    def checked(*arguments: object, **keywords: object) -> object:
        if keywords:
            check_keywords(function.__name__, keywords, signature(function))
        return function(*arguments, **keywords)

    return cast(Function, checked)


class InitSignature:
    """What `help` and `signature` show of a class. They would find that of `__new__`."""

    def __get__(self, instance: object, kind: Any) -> Signature:
        if kind.__init__ is object.__init__:
            return Signature()
        return Signature(list(signature(kind.__init__).parameters.values())[1:])


class ChecksKeywords:
    """A class with that check of its constructor's keywords."""

    __signature__ = InitSignature()

    def __new__(cls: type[Self], *arguments: Any, **keywords: Any) -> Self:
        if keywords:
            check_keywords(cls.__name__, keywords, signature(cls))
        if arguments and not signature(cls).parameters:
            raise PyclfError(f"{cls.__name__} has no settings. Give the data to fit.")
        return object.__new__(cls)
