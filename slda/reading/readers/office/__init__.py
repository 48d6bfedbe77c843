"""Word processors' files and slides: DOCX, ODT, RTF and PPTX."""
