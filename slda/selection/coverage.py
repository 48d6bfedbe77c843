"""A fast search for the best coverage: let a passage in, drop a few, refill greedily, and anneal."""

from typing import NamedTuple

import numpy as np

from graph.compiled import compiled
from slda.core.arrays import BoolArray, FloatArray, IntArray
from slda.selection.candidates import Candidates, spans

ROUNDS = 2000  # Reaches 99.9% of the ILP's value on DUC, in milliseconds.
_MOST_DROPPED = 4  # Nearly half of a summary of 250 words: enough to leave a local optimum.
_HEAT = 0.06  # The loss that is tolerated at first, as a share of one passage's value.
_COST_POWER = 0.7  # Refilling by gain / cost^0.7 packs a budget better than by density alone.


class _State(NamedTuple):
    """`gains` is what each passage would add, and `barred` how many chosen passages rule it out.

    `covered` counts each term's mentions, and `room` holds what is left of the budget.
    """

    chosen: BoolArray
    gains: FloatArray
    barred: IntArray
    covered: IntArray
    room: IntArray


class _Rounds(NamedTuple):
    """Each round's luck: who enters, how many leave and which, and the loss that it bears."""

    entrants: IntArray
    drops: IntArray
    leavers: FloatArray
    tolerances: FloatArray


def search_coverage(candidates: Candidates, rng: np.random.Generator) -> IntArray:
    """The best choice that the search finds, as indices of the candidates."""
    costs, weights, terms = candidates.costs, candidates.weights, candidates.terms
    size, (rows, _) = len(costs), spans(candidates.offsets[:-1], candidates.offsets[1:])
    state = _State(
        chosen=np.zeros(size, bool),
        gains=candidates.own + np.bincount(rows, weights[terms, 0], size),
        barred=np.zeros(size, np.int64),
        covered=np.zeros(len(weights), np.int64),
        room=np.array([candidates.capacity]),
    )
    rounds = _Rounds(
        entrants=(size * rng.random(ROUNDS) ** 2).astype(np.int64),  # The best candidates come first.
        drops=rng.integers(_MOST_DROPPED + 1, size=ROUNDS),
        leavers=rng.random((ROUNDS, 4)),
        tolerances=np.linspace(_HEAT, 0, ROUNDS) * rng.exponential(size=ROUNDS),
    )
    return np.flatnonzero(_anneal(candidates, state, rounds, costs**-_COST_POWER))


@compiled
def _anneal(problem: Candidates, state: _State, rounds: _Rounds, appeal: FloatArray) -> BoolArray:
    size = len(problem.costs)
    best, value, best_value = np.zeros(size, np.bool_), 0.0, 0.0
    moves, members = np.zeros(2 * size, np.int64), np.zeros(size + 1, np.int64)
    for step in range(len(rounds.entrants)):
        num_members = 0
        for passage in range(size):
            members[num_members] = passage
            num_members += state.chosen[passage]
        least_value = value - rounds.tolerances[step] * value / max(num_members, 1)

        # The entrant's rivals leave, and then others by chance, until it fits.
        entrant, num_moves = rounds.entrants[step], 0
        for cell in range(problem.rival_offsets[entrant], problem.rival_offsets[entrant + 1]):
            if state.chosen[problem.rivals[cell]]:
                moves[num_moves] = problem.rivals[cell]
                value += _flip(problem, state, moves[num_moves])
                num_moves += 1
        while num_members and (num_moves < rounds.drops[step] or state.room[0] < problem.costs[entrant]):
            place = int(rounds.leavers[step, num_members % rounds.leavers.shape[1]] * num_members)
            num_members -= 1
            leaver, members[place] = members[place], members[num_members]
            if state.chosen[leaver]:
                moves[num_moves] = leaver
                value += _flip(problem, state, leaver)
                num_moves += 1

        is_welcome = not state.chosen[entrant] and state.gains[entrant] > 0
        pick = entrant if is_welcome else _most_appealing(problem, state, appeal)
        while pick >= 0:
            moves[num_moves] = pick
            value += _flip(problem, state, pick)
            num_moves += 1
            pick = _most_appealing(problem, state, appeal)

        if value > best_value + 1e-9:
            best_value = value
            for passage in range(size):
                best[passage] = state.chosen[passage]
        if value < least_value:
            for move in range(num_moves):
                value += _flip(problem, state, moves[move])
    return best


@compiled
def _most_appealing(problem: Candidates, state: _State, appeal: FloatArray) -> int:
    """The open passage that fits with the highest gain × appeal, or -1."""
    best, best_score = -1, 1e-12
    costs, gains, barred, room = problem.costs, state.gains, state.barred, state.room[0]
    for passage in range(len(costs)):
        score = gains[passage] * appeal[passage] * ((costs[passage] <= room) & (barred[passage] == 0))
        if score > best_score:
            best, best_score = passage, score
    return best


@compiled
def _flip(problem: Candidates, state: _State, passage: int) -> float:
    """Add a passage or take it out, and return the change in value."""
    chosen, gains, barred, covered, room = state
    _, _, costs, _, _, weights, terms, offsets, holders, holder_offsets, rivals, rival_offsets = problem
    levels, gain_before = weights.shape[1], gains[passage]
    sign = -1 if chosen[passage] else 1
    chosen[passage] = sign > 0
    room[0] -= sign * costs[passage]
    barred[passage] += sign
    for cell in range(rival_offsets[passage], rival_offsets[passage + 1]):
        barred[rivals[cell]] += sign
    for cell in range(offsets[passage], offsets[passage + 1]):
        term = terms[cell]
        level = covered[term] - (sign < 0)
        covered[term] += sign
        if level < levels:
            following = weights[term, level + 1] if level + 1 < levels else 0.0
            change = sign * (weights[term, level] - following)
            for place in range(holder_offsets[term], holder_offsets[term + 1]):
                gains[holders[place]] -= change
    return gain_before if sign > 0 else -gains[passage]
