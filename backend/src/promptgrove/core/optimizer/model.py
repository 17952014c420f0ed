"""One linear-Gaussian model of every result.

    score = the gains of the candidate's changes + the candidate's quirk + the row's ease + noise
    gain  = the mean of that kind of change + the edit's share + the change's own share

A child holds its parent's changes, so it starts from all that is known of its lineage, and every
result informs each change that was in the prompt. All the variances are learned from the run.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from promptgrove.core.optimizer.state import ChangeKind, SearchState

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Prior:
    """What is assumed of one kind of change before the run says otherwise."""

    mean: float
    doubt: float  # standard deviation of that mean
    spread: float  # standard deviation of one change around it


PRIORS: dict[ChangeKind, Prior] = {
    "whole": Prior(0.0, 0.05, 0.07),
    "specific": Prior(0.008, 0.008, 0.02),
    "general": Prior(-0.003, 0.01, 0.03),
    "heading": Prior(0.0, 1e-4, 1e-4),
    "reword": Prior(0.0, 0.015, 0.03),
    "removal": Prior(-0.005, 0.01, 0.02),
    "examples": Prior(0.01, 0.04, 0.03),
}
QUIRK = 0.015  # what the wording as a whole adds to the sum of its changes
NOISE = 0.33
ROW_EASE = 0.33
PRIOR_WEIGHT = 3.0  # a prior variance counts as this many well-measured effects
EDIT_SHARE = 0.3  # of a change's variance, shared with the changes that came with it
_KINDS = list(PRIORS)


@dataclass(frozen=True)
class Belief:
    """One value for everything unknown: the posterior's mean, or a draw from it."""

    scores: Floats  # by candidate
    gains: Floats  # by change
    level: float  # the score that the gains add to


@dataclass(frozen=True)
class _Effects:
    """The independent effects, in the order: level, kinds, edits, changes, quirks."""

    mean: Floats
    variance: Floats
    family: list[str]  # effects of one family share a learned variance
    loads: Floats  # candidates by effects
    of_change: NDArray[np.intp]  # the three effects that each change's gain sums


class Posterior:
    """The model fitted to a state. It solves one system with an equation for each candidate."""

    def __init__(self, state: SearchState) -> None:
        self._variances = _default_variances() | state.memory.variances
        self._results = _Results(state)
        self.holds = np.zeros((len(state.candidates), len(state.memory.changes)))
        for candidate in state.candidates:
            self.holds[candidate.id, candidate.changes] = 1
        self._effects = effects = _effects(state, self.holds, self._variances)

        self._precision, self._pull = self._results.information(self._variances)
        self._spread = effects.loads * effects.variance
        prior = self._spread @ effects.loads.T
        self._solve = np.linalg.inv(np.eye(len(prior)) + self._precision @ prior)
        self._gain = self._solve @ self._precision
        self._root = np.linalg.cholesky(self._precision + 1e-6 * np.eye(len(prior)))
        self._mean = self._update(effects.mean, self._pull)
        self.covariance: Floats = prior - prior @ self._gain @ prior
        self.mean = self._belief(self._mean)

    def draw(self, rng: np.random.Generator, boldness: float = 1.0) -> Belief:
        """A sample by Matheron's rule, with its distance from the mean scaled by `boldness`."""
        effects = self._effects
        guess = effects.mean + np.sqrt(effects.variance) * rng.standard_normal(len(effects.mean))
        sample = self._update(guess, self._pull + self._root @ rng.standard_normal(len(self._root)))
        return self._belief(self._mean + boldness * (sample - self._mean))

    def doubt_against(self, candidate: int) -> Floats:
        """The standard deviation of each candidate's difference from `candidate`."""
        own = np.diag(self.covariance)
        variance = own + own[candidate] - 2 * self.covariance[candidate]
        return np.asarray(np.sqrt(np.maximum(variance, 0)))

    def learned_variances(self) -> dict[str, float]:
        """The variances after one step of MacKay's fixed point, each held by its prior."""
        effects, defaults = self._effects, _default_variances()
        measured = ((self._gain @ effects.loads) * self._spread).sum(axis=0)
        surprise = (self._mean - effects.mean) ** 2 / effects.variance
        families = np.array(effects.family)
        learned = self._results.learned_variances(self.mean.scores, defaults)
        for family in [*_KINDS, "quirk"]:
            members = families == family
            seen = self._variances[family] * surprise[members].sum()
            weight = PRIOR_WEIGHT + measured[members].sum()
            learned[family] = float((PRIOR_WEIGHT * defaults[family] + seen) / weight)
        return learned

    def _update(self, guess: Floats, pull: Floats) -> Floats:
        miss = pull - self._precision @ (self._effects.loads @ guess)
        return guess + (self._solve @ miss) @ self._spread

    def _belief(self, values: Floats) -> Belief:
        effects = self._effects
        return Belief(effects.loads @ values, values[effects.of_change].sum(axis=1), values[0])


def _default_variances() -> dict[str, float]:
    spreads: dict[str, float] = {kind: prior.spread for kind, prior in PRIORS.items()}
    spreads |= {"quirk": QUIRK, "noise": NOISE, "row": ROW_EASE}
    return {name: spread**2 for name, spread in spreads.items()}


def _effects(state: SearchState, holds: Floats, variances: dict[str, float]) -> _Effects:
    changes, count = state.memory.changes, len(state.candidates)
    edits = {key: i for i, key in enumerate(dict.fromkeys((c.source, c.kind) for c in changes))}
    first_edit = 1 + len(_KINDS)
    first_change = first_edit + len(edits)
    of_change = np.array(
        [
            (1 + _KINDS.index(c.kind), first_edit + edits[c.source, c.kind], first_change + i)
            for i, c in enumerate(changes)
        ]
    )
    family = [""] * first_edit + [kind for _, kind in edits] + [c.kind for c in changes]
    family += ["quirk"] * count
    variance = np.array([variances.get(name, 1.0) for name in family])
    variance[1:first_edit] = [prior.doubt**2 for prior in PRIORS.values()]
    variance[first_edit:first_change] *= EDIT_SHARE
    variance[first_change:-count] *= 1 - EDIT_SHARE
    mean = np.zeros(len(family))
    mean[:first_edit] = [0.5, *(prior.mean for prior in PRIORS.values())]

    shared = np.zeros((len(changes), first_change))
    np.put_along_axis(shared, of_change[:, :2], 1, axis=1)
    loads = np.hstack([holds @ shared, holds, np.eye(count)])
    loads[:, 0] = 1
    return _Effects(mean, variance, family, loads, of_change)


class _Results:
    """The counted scores, as parallel arrays."""

    def __init__(self, state: SearchState) -> None:
        runners: dict[int, list[int]] = {}
        triples = []
        for candidate in state.candidates:
            for row, score in candidate.counted_scores().items():
                runners.setdefault(row, []).append(candidate.id)
                triples.append((candidate.id, row, score))
        table = np.array(triples).reshape(-1, 3)
        self.candidates = len(state.candidates)
        self.candidate = table[:, 0].astype(np.intp)
        self.row = np.unique(table[:, 1], return_inverse=True)[1]
        self.score = table[:, 2]
        self.runs = np.bincount(self.row)
        self.line_ups = Counter(map(tuple, runners.values()))

    def information(self, variances: dict[str, float]) -> tuple[Floats, Floats]:
        """The likelihood's precision and linear term, with each row's ease integrated out."""
        noise, ratio = variances["noise"], variances["noise"] / variances["row"]
        together = np.zeros((len(self.line_ups), self.candidates))
        for i, (line_up, rows) in enumerate(self.line_ups.items()):
            together[i, line_up] = (rows / (len(line_up) + ratio)) ** 0.5
        runs = np.bincount(self.candidate, minlength=self.candidates)
        ease = np.bincount(self.row, self.score) / (self.runs + ratio)
        pull = np.bincount(self.candidate, self.score - ease[self.row], self.candidates)
        return (np.diag(runs) - together.T @ together) / noise, pull / noise

    def learned_variances(self, scores: Floats, defaults: dict[str, float]) -> dict[str, float]:
        """The variance within rows and between them, by the method of moments."""
        weight = 3 * PRIOR_WEIGHT
        residual = self.score - scores[self.candidate]
        ease = np.bincount(self.row, residual) / self.runs
        within = ((residual - ease[self.row]) ** 2).sum()
        noise = (within + weight * defaults["noise"]) / (len(residual) - len(ease) + weight)
        between = max((ease**2 - noise / self.runs).sum(), 0)
        row = (between + weight * defaults["row"]) / (len(ease) + weight)
        return {"noise": float(noise), "row": float(row)}
