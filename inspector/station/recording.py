"""Storing a result, before anybody is told of it."""

import logging
from dataclasses import replace

from inspector.domain.errors import InspectorError
from inspector.domain.records import Context, Purpose, Review
from inspector.domain.results import UnitResult, Verdict
from inspector.workspace.workspace import Workspace

FAILED_BEFORE = "within limits now, but this part failed before, so an engineer must decide"


def stored(
    workspace: Workspace, result: UnitResult, context: Context, *, is_named: bool
) -> UnitResult:
    """A result that cannot be stored is an ERROR.

    `is_named` says that the serial stands for one physical part, which may have been here before.
    """
    review = None
    try:
        history = workspace.database.history
        if is_named and context.purpose is Purpose.PRODUCTION:
            earlier, has_failed = history.earlier_tests(result.serial, result.product)
            result = replace(result, retest_of=earlier)
            if has_failed and result.verdict is Verdict.PASS:
                result = replace(result, verdict=Verdict.REVIEW, reason=FAILED_BEFORE)
                review = Review.OPEN
        return replace(result, record_id=history.record(result, context, review))
    except InspectorError as error:
        logging.getLogger(__name__).warning("%s is not stored: %s", result.serial, error)
        return result.as_error(f"not stored: {error}")
