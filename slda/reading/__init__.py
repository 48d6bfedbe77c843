"""Files, folders and corpora to documents."""
