"""A setting that pyclf lacks gets a message that says what to write instead."""

from collections.abc import Callable, Iterable
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Any, TypeVar, cast

from .errors import PyclfError, name_advice

AnyFunction = TypeVar("AnyFunction", bound=Callable[..., Any])
Self = TypeVar("Self")

# Settings of scikit-learn that first tutorials pass, each with what to do in pyclf instead.
ADVICE_BY_SETTING = {
    "handle_unknown": "Leave it out: a new category always gives zeros.",
    "max_leaf_nodes": "Limit the tree with max_depth, min_samples_leaf or ccp_alpha.",
    "multi_class": "Leave it out for softmax, or wrap the model in OneVsRestClassifier.",
    "penalty": "Regularisation is always L2. Set its strength with C, or give alpha=0 for none.",
    "probability": "For probabilities, write CalibratedClassifierCV(SVC()).",
    "verbose": "Leave it out.",
    "zero_division": "Leave it out: 0 / 0 counts as 0.",
}


def unknown_setting(owner: str, name: str, known_names: Iterable[str]) -> PyclfError:
    """The error to raise when the class or function called `owner` has no setting of this name."""
    choices = list(known_names)
    if name in ADVICE_BY_SETTING:
        advice = ADVICE_BY_SETTING[name]
    elif choices:
        advice = f"{name_advice(name, choices)} Or leave it out."
    else:
        advice = "It has none at all."
    return PyclfError(f"{owner} has no setting {name!r}. {advice}")


def check_keywords(owner: str, keywords: Iterable[str], owner_signature: Signature) -> None:
    """Refuse any keyword that the class or function called `owner` does not take."""
    parameters = owner_signature.parameters.values()
    if any(parameter.kind == Parameter.VAR_KEYWORD for parameter in parameters):
        return
    accepted = [
        parameter.name for parameter in parameters if parameter.kind != Parameter.VAR_POSITIONAL
    ]
    for keyword in keywords:
        if keyword not in accepted:
            raise unknown_setting(owner, keyword, [name for name in accepted if name != "self"])


def checks_keywords(function: AnyFunction) -> AnyFunction:
    """A decorator: the function, made to refuse an unknown keyword with advice on what to write."""

    @wraps(function)
    def checked(*arguments: object, **keywords: object) -> object:
        if keywords:
            check_keywords(function.__name__, keywords, signature(function))
        return function(*arguments, **keywords)

    return cast(AnyFunction, checked)


class InitSignature:
    """A descriptor that gives the signature of a class's `__init__`, without `self`.

    `help` and `signature` show it. They would otherwise find that of `ChecksKeywords.__new__`.
    """

    def __get__(self, instance: object, cls: Any) -> Signature:
        if cls.__init__ is object.__init__:
            return Signature()
        without_self = list(signature(cls.__init__).parameters.values())[1:]
        return Signature(without_self)


class ChecksKeywords:
    """A base class whose constructor refuses an unknown keyword with advice on what to write."""

    __signature__ = InitSignature()

    def __new__(cls: type[Self], *arguments: Any, **keywords: Any) -> Self:
        """A new instance, once the arguments are checked against those of `__init__`."""
        if keywords:
            check_keywords(cls.__name__, keywords, signature(cls))
        if arguments and not signature(cls).parameters:
            raise PyclfError(f"{cls.__name__} has no settings. Give the data to fit.")
        return object.__new__(cls)
