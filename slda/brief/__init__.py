"""From chosen sentences to a summary that can be checked."""
