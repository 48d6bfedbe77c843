"""A pointed question's best answer, and whether the documents have one."""
