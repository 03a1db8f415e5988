"""The ways in which a request is turned down. Falling off is a result, not one of these."""


class Refusal(Exception):
    """A sentence for a person, a stable code for a program, and any further facts that the client needs."""

    def __init__(self, code: str, detail: str, **facts: object) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.facts = facts


class Unreadable(Refusal):
    """The bytes are not a document at all."""


class Invalid(Refusal):
    """The request makes no sense as it is written."""

    @classmethod
    def at(cls, field: str, code: str, detail: str) -> "Invalid":
        return cls(code, detail, errors={field: [detail]})


class NotNow(Refusal):
    """The request makes sense, but not in this state."""


class Absent(Refusal):
    """The request names something that is not there, or is not the caller's to see."""


class Forbidden(Refusal):
    """The request is for the GM, or the host, to make."""


class Busy(Refusal):
    """Too much other work is already under way."""
