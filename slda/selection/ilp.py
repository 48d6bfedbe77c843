"""The best coverage as an integer linear program (Gillick 2008; Celikyilmaz 2010, section 4.3)."""

from concurrent.futures import ThreadPoolExecutor

import highspy
import numpy as np

from slda.core.arrays import IntArray
from slda.core.errors import SldaError
from slda.selection.candidates import Candidates, spans, transpose


def solve_coverage(candidates: Candidates, max_nodes: int) -> tuple[IntArray, float]:
    """The best choice, and the most that it can fall short of the optimum: 0 unless `max_nodes` ran out.

    Maximise Σ ownᵢ·sᵢ + Σ wₜₖ·cₜₖ over binary sᵢ, where cₜₖ ≤ 1, and Σₖ cₜₖ ≤ Σ sᵢ over the passages
    with term t. The bound is on nodes and not on time, so that a result can be repeated.
    """
    size, num_terms = len(candidates.costs), len(candidates.weights)
    solver = highspy.Highs()
    options = {"output_flag": False, "mip_rel_gap": 0.0, "mip_max_nodes": max_nodes, "threads": 1}
    for option, value in options.items():
        solver.setOptionValue(option, value)

    columns = np.arange(size + candidates.weights.size, dtype=np.int32)
    gains = np.concatenate([candidates.own, candidates.weights.ravel()])
    solver.addVars(len(columns), np.zeros(len(columns)), np.ones(len(columns)))
    solver.changeColsCost(len(columns), columns, -gains / (gains.max() or 1))
    solver.changeColsIntegrality(size, columns[:size], np.ones(size, np.uint8))

    def at_most(bound: float, starts: np.ndarray, entries: np.ndarray, factors: np.ndarray) -> None:
        rows = len(starts)
        solver.addRows(
            rows, np.full(rows, -np.inf), np.full(rows, bound), len(entries), starts, entries, factors
        )

    at_most(candidates.capacity, np.zeros(1, np.int32), columns[:size], candidates.costs)

    passages, _ = spans(candidates.offsets[:-1], candidates.offsets[1:])
    terms = np.concatenate([candidates.terms, np.arange(num_terms).repeat(candidates.weights.shape[1])])
    entries, offsets = transpose(np.concatenate([passages, columns[size:]]), terms, num_terms)
    at_most(0, offsets[:-1], entries, np.where(entries < size, -1, 1))

    owners, _ = spans(candidates.rival_offsets[:-1], candidates.rival_offsets[1:])
    pairs = np.column_stack([owners, candidates.rivals])[owners < candidates.rivals].ravel()
    at_most(1, np.arange(0, len(pairs), 2), pairs, np.ones_like(pairs))

    # HiGHS keeps a pool for each thread that calls it, and fails if the host made that pool another size.
    with ThreadPoolExecutor(1) as own_thread:
        own_thread.submit(solver.run).result()
    status, solution = solver.getModelStatus(), solver.getSolution()
    if not solution.value_valid:
        cause = solver.modelStatusToString(status)
        raise SldaError(f"the ILP solver found no solution ({cause}): use selection.solver=search")
    chosen = np.flatnonzero(np.array(solution.col_value[:size]) > 0.5)
    return chosen, 0.0 if status == highspy.HighsModelStatus.kOptimal else solver.getInfo().mip_gap
