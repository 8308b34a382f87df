"""Results: the objects that `--json` prints, whose fields are also attributes."""

import json
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

Proof = Literal["exact", "outcome", "none"]


class Report(dict[str, Any]):
    """A JSON object. Later versions may add fields."""

    __slots__ = ()
    # The fields that hold reports, or lists of them.
    _nested: ClassVar[dict[str, type["Report"]]] = {}

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Reads a line that `--json` printed."""
        return cls._of(json.loads(text))

    @classmethod
    def _of(cls, fields: dict[str, Any]) -> Self:
        for name, kind in cls._nested.items():
            part = fields.get(name)
            if part is not None:
                fields[name] = list(map(kind._of, part)) if type(part) is list else kind._of(part)
        return cls(fields)

    # Hidden from type checkers, so that they catch a misspelt field.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            try:
                return self[name]
            except KeyError:
                raise AttributeError(f"{type(self).__name__} has no field {name!r}") from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


class Verdict(Report):
    """What is known of a position or a move, seen from the side to move."""

    __slots__ = ()
    value: float
    proof: Proof
    outcome: Literal["win", "draw", "loss"] | None
    plies: int | None
    win_chance: float


class Line(Verdict):
    """A move, with its value and the play expected."""

    __slots__ = ()
    move: str
    pv: list[str]
    movers: list[int]


class Analysis(Verdict):
    """The answer of `Engine.analyze` or `Engine.solve`."""

    __slots__ = ()
    _nested: ClassVar = {"lines": Line}
    game: str
    position: str
    player: int
    best: str | None
    pv: list[str]
    lines: list[Line]
    bounds: list[int] | None
    depth: int
    confidence: float | None
    nodes: int
    seconds: float
    # Only a solve that was given `at_least` has these two.
    at_least: int
    holds: bool | None


class Reason(Report):
    """What the rules show against a move."""

    __slots__ = ()
    kind: str
    text: str
    line: list[str]


class Judgement(Report):
    """One move of a review."""

    __slots__ = ()
    _nested: ClassVar = {"before": Verdict, "after": Verdict, "reason": Reason}
    number: int
    player: int
    move: str
    best: str
    pv: list[str]
    played_pv: list[str]
    value_lost: float
    chances_lost: float
    mark: Literal["inaccuracy", "mistake", "blunder", "missed_win"] | None
    reason: Reason | None
    proof: Proof
    searched: bool
    forced: bool
    before: Verdict
    after: Verdict


class MarginLost(Report):
    """What each player gave up of the final margin."""

    __slots__ = ()
    unit: str
    totals: list[float]
    exact: list[bool]


class Review(Report):
    """The answer of `Engine.review`."""

    __slots__ = ()
    _nested: ClassVar = {"moves": Judgement, "margin_lost": MarginLost}
    game: str
    position: str
    players: list[str | None]
    result: Literal["p1", "p2", "draw"] | None
    deciding_move: int | None
    accuracy: list[float | None]
    margin_lost: MarginLost | None
    moves: list[Judgement]


class MatchScore(Report):
    """A player's games, against the field or against one other."""

    __slots__ = ()
    wins: int
    draws: int
    losses: int
    points: int
    pairs: list[int]
    elo: float | None
    elo_margin: float | None
    nelo: float | None
    nelo_margin: float | None
    los: float | None


class PlayerStats(MatchScore):
    """A row of a match's standings."""

    __slots__ = ()
    name: str
    spec: str
    seconds: float
    seconds_per_move: float | None
    forfeits: dict[str, int]


class Pairing(MatchScore):
    """Two players, and the score of the one that was given first."""

    __slots__ = ()
    players: list[str]


class Sprt(Report):
    """A sequential test of the first player's lead."""

    __slots__ = ()
    model: str
    elo: list[float]
    alpha: float
    beta: float
    llr: float
    thresholds: list[float]
    accepted: Literal["h0", "h1"] | None


class MatchReport(Report):
    """The answer of `match`."""

    __slots__ = ()
    _nested: ClassVar = {"players": PlayerStats, "pairings": Pairing, "sprt": Sprt}
    game: str | None
    games: int
    repeats: int
    players: list[PlayerStats]
    pairings: list[Pairing]
    sprt: Sprt | None


class SplitStatus(Report):
    """What a split solve has proven."""

    __slots__ = ()
    game: str
    position: str
    bounds: list[int]
    estimate: float
    jobs_done: int
    nodes: int
    jobs_left: int
    nodes_left: int | None
