"""scikit-learn's protocol, followed without importing it, which would take a second."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any, ClassVar, Self, TypeVar, cast

from ..errors import NotFittedError
from ..options import check_option_names, option_defaults
from ..packaged import read_json

Method = TypeVar("Method", bound=Callable[..., Any])


def takes_capital_x(method: Method) -> Method:
    """Let `X=`, as scikit-learn spells it, stand for `x=`."""

    @wraps(method)
    def either(self: Any, *arguments: Any, **named: Any) -> Any:
        if "X" in named:
            arguments = (named.pop("X"), *arguments)
        return method(self, *arguments, **named)

    return cast(Method, either)


class Estimator:
    """The options are the constructor's arguments. What `fit` adds ends in `_`."""

    kind: ClassVar[str]  # its name in models.json and options.json, and the R function's

    def __new__(cls, *_: Any, **options: Any) -> Self:
        """Say which option may be meant, before Python says only that one is unexpected."""
        check_option_names(cls.__name__, options, option_defaults(cls.kind))
        return super().__new__(cls)

    @property
    def declared(self) -> dict[str, Any]:
        """What this kind of model offers, such as its "task" and its "outputs"."""
        return read_json("models.json")[self.kind]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The options, by name."""
        return {name: getattr(self, name) for name in option_defaults(self.kind)}

    def set_params(self, **options: Any) -> Self:
        """Change options for the next fit."""
        check_option_names(type(self).__name__, options, option_defaults(self.kind))
        vars(self).update(options)
        return self

    def check_fitted(self) -> None:
        """Raise an error unless the model has been fitted."""
        if not hasattr(self, "plan_"):
            # Code that uses scikit-learn expects its error, and has imported it already.
            theirs = getattr(sys.modules.get("sklearn.exceptions"), "NotFittedError", None)
            raise (theirs or NotFittedError)(f"this {type(self).__name__} is not fitted: call fit")

    def __repr__(self) -> str:
        defaults = option_defaults(self.kind)
        options = self.get_params().items()
        changed = [f"{n}={v!r}" for n, v in options if repr(v) != repr(defaults[n])]
        return f"{type(self).__name__}({', '.join(changed)})"

    @property
    def _estimator_type(self) -> str:
        """By this, scikit-learn before 1.6 knows to stratify a classifier's folds."""
        return "classifier" if self.declared["task"] == "classification" else "regressor"

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, RegressorTags, Tags, TargetTags

        tags = Tags(self._estimator_type, TargetTags(True), input_tags=InputTags(sparse=True))
        if self._estimator_type == "classifier":
            tags.classifier_tags = ClassifierTags()
        else:
            tags.regressor_tags = RegressorTags()
        return tags

    def _keep_options(self, arguments: dict[str, Any]) -> None:
        """Keep the constructor's arguments as they were given. `fit` checks them."""
        vars(self).update({name: arguments[name] for name in option_defaults(self.kind)})
