"""Messages and mailboxes, with the history that they quote."""
