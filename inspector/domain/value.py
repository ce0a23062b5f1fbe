"""The base of every stored or user-set value."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from inspector.domain.errors import InspectorError


class Value(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, hide_input_in_errors=True
    )

    def with_settings(self, settings: Mapping[str, Any]) -> Self:
        """As `changed`, where None puts a field back to its default."""
        blank = type(self)()
        return self.changed(
            **{n: getattr(blank, n, None) if new is None else new for n, new in settings.items()}
        )

    def changed(self, /, **changes: Any) -> Self:
        """A validated copy with some fields replaced."""
        try:
            return self.model_validate(dict(self) | changes)
        except ValidationError as error:
            fault = error.errors()[0]
            if fault["type"] == "value_error" and not fault["loc"]:
                raise InspectorError(str(fault["ctx"]["error"])) from error
            setting = " ".join(map(str, fault["loc"])).replace("_", " ")
            if fault["type"] == "extra_forbidden":  # Its value may be a password.
                raise InspectorError(f"There is no setting '{fault['loc'][-1]}'.") from error
            if fault["type"] == "missing":
                raise InspectorError(f"The setting '{fault['loc'][-1]}' is missing.") from error
            raise InspectorError(
                f"The {setting} cannot be {fault['input']}: {fault['msg'].lower()}."
            ) from error
