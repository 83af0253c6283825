"""Views as the native module reads them."""

import json
import re
from typing import Any

# The native module's numbers have 64 bits, so a wider one travels as {WIDE: "its digits"}.
# python/src/json.rs turns that back.
WIDE = "$int"
MANY_DIGITS = re.compile(r"\d{19}")


def exact(text: str) -> str:
    """The JSON `text`, with every whole number in a form that loses no digit."""
    if not MANY_DIGITS.search(text):
        return text
    return json.dumps(json.loads(text, parse_int=_whole_number), separators=(",", ":"))


def _whole_number(digits: str) -> Any:
    number = int(digits)
    return number if -(2**63) <= number < 2**64 else {WIDE: digits}
