"""Documents as PDF files."""

from grader.documents.pdf.writer import Side, printed, write_pack, write_pdf

__all__ = ["Side", "printed", "write_pack", "write_pdf"]
