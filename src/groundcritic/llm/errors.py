"""Why a model gave no reply."""

from groundcritic.types.errors import GroundcriticError
from groundcritic.types.keys import masked


class ModelError(GroundcriticError):
    """A call failed. A `transient` failure is retried; a `billable` one is charged its worst case."""

    def __init__(
        self,
        message: str,
        *,
        transient: bool = False,
        retry_after: float | None = None,
        billable: bool = False,
    ) -> None:
        super().__init__(masked(message))
        self.transient = transient
        self.retry_after = retry_after
        self.billable = billable


class BudgetError(GroundcriticError):
    """A call was not sent, because its worst case does not fit the budget or has no known price."""
