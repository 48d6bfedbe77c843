"""One reader a file format. Each has `read(file: File) -> list[Content]`."""
