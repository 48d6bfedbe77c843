"""CSV, TSV and XLSX: a document a row."""
