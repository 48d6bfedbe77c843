"""How many cores there are to work on."""


def usable_cores(jobs: int | None = None) -> int:
    """`jobs`, or else every core that this process may use, within any container's quota."""
    if jobs:
        return jobs
    from joblib import cpu_count  # Slow to import.

    return cpu_count()
