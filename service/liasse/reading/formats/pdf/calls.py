"""PDFium's functions that are called for each word or drawing, at a quarter of the usual cost.

They keep the interpreter's lock, and their arguments are neither checked nor converted: give them
only handles, small integers and `ctypes.byref` pointers.
"""

import ctypes
from collections.abc import Callable
from typing import Any

from pypdfium2 import raw


def _unchecked(function: Any) -> Callable[..., Any]:
    copy: Any = ctypes.cast(function, ctypes.PYFUNCTYPE(function.restype))
    copy.argtypes = None
    return copy  # type: ignore[no-any-return]


character_angle = _unchecked(raw.FPDFText_GetCharAngle)
character_box = _unchecked(raw.FPDFText_GetLooseCharBox)
character_drawing = _unchecked(raw.FPDFText_GetTextObject)
character_is_unmapped = _unchecked(raw.FPDFText_HasUnicodeMapError)

page_drawing = _unchecked(raw.FPDFPage_GetObject)
form_drawing = _unchecked(raw.FPDFFormObj_GetObject)

drawing_bounds = _unchecked(raw.FPDFPageObj_GetBounds)
drawing_clip = _unchecked(raw.FPDFPageObj_GetClipPath)
drawing_fill = _unchecked(raw.FPDFPageObj_GetFillColor)
drawing_is_transparent = _unchecked(raw.FPDFPageObj_HasTransparency)
drawing_mark_count = _unchecked(raw.FPDFPageObj_CountMarks)
drawing_type = _unchecked(raw.FPDFPageObj_GetType)

clip_path_count = _unchecked(raw.FPDFClipPath_CountPaths)
clip_segment = _unchecked(raw.FPDFClipPath_GetPathSegment)
path_segment_count = _unchecked(raw.FPDFPath_CountSegments)
text_font = _unchecked(raw.FPDFTextObj_GetFont)
text_mode = _unchecked(raw.FPDFTextObj_GetTextRenderMode)
