"""HTML, and what is read by way of it: Markdown and EPUB."""
