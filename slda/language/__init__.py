"""What we know about languages, and text to sentences and tokens."""
