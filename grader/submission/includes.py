"""Lists what a source file includes, without running the preprocessor."""

import re

_INCLUDE = re.compile(rb'#[ \t]*include[ \t]*["<]([^">\r\n\0]+)[">]')
_COMPUTED_INCLUDE = re.compile(rb"^[ \t]*#[ \t]*include[ \t]+\w", re.MULTILINE)


def included_names(source: bytes) -> list[str]:
    """Conditions and comments are ignored, so this may list too much."""
    return [name.decode(errors="surrogateescape") for name in _INCLUDE.findall(source)]


def has_computed_include(source: bytes) -> bool:
    """Whether there is an `#include MACRO`, whose file `included_names` misses."""
    return bool(_COMPUTED_INCLUDE.search(source))
