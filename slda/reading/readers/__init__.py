"""One reader a file format. Each turns a name and its bytes or text into a Document."""
