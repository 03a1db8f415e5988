"""Character files, as other programs save them, read into climbers."""

from handhold.sheets.reading import read_sheet
from handhold.sheets.sheet import NOTE_CODES, Format, Note, Sheet

__all__ = ["NOTE_CODES", "Format", "Note", "Sheet", "read_sheet"]
