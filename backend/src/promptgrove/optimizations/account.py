"""What a search has to say for itself, besides the verdict."""

from statistics import fmean

from promptgrove.core.text.formats import count
from promptgrove.optimizations.added_cases import waves_of
from promptgrove.optimizations.schemas import OptimizeOptions, RowSets, ShorterPrompt
from promptgrove.optimizer.explanation import dropped_proposals
from promptgrove.optimizer.ranking import NEARLY_AS_GOOD
from promptgrove.optimizer.standings import leads_over_the_best
from promptgrove.optimizer.state import SearchState


def shorter_prompt(state: SearchState) -> ShorterPrompt | None:
    if state.shorter_id is None:
        return None
    best, shorter = state.best, state.candidates[state.shorter_id]
    leads, behind = leads_over_the_best(state, shorter), (best.score or 0) - (shorter.score or 0)
    basis = f"By an estimate from {count(len(shorter.scores), 'search row')}"
    if behind > NEARLY_AS_GOOD and leads:
        behind, basis = -fmean(leads), f"On {count(len(leads), 'search row')} beside the leaders"
    points = round(100 * behind)
    standing = f"about {count(points, 'point')} behind" if points > 0 else "no worse"
    return ShorterPrompt(
        candidate_id=shorter.id,
        sentence=f"Candidate {shorter.id} is {1 - shorter.length / best.length:.0%} shorter than "
        f"the best. {basis}, it is {standing}. It has not met the test rows.",
    )


def notices_of(state: SearchState, options: OptimizeOptions, sets: RowSets) -> list[str]:
    """What did not go as the user may think."""
    notices = [dropped] if (dropped := dropped_proposals(state)) else []
    if (
        options.add_cases
        and state.stop_reason
        and (sets.waves == waves_of(options) or state.stop_reason == "budget")
    ):
        wanted = count(options.add_cases, "case")
        notice = f"The search added {len(sets.added)} of {wanted} to its rows."
        if len(sets.added) < options.add_cases:
            ran_out = state.stop_reason == "budget"
            notice += (
                " The budget ran out."
                if ran_out
                else " The reflection model wrote no more that were usable and new."
            )
        notices.append(notice)
    return notices
