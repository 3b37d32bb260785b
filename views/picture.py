"""A drawing that can show itself."""

from .drawing import Drawing
from .terminal import plain


class Picture(Drawing):
    """A grid and its clues, as text, as SVG and in a notebook."""

    __slots__ = ()

    def noting(self, text: str) -> "Picture":
        """The picture with more words in its footnote."""
        return self._replace(footnote="; ".join(filter(None, (self.footnote, text))))

    def text(self) -> str:
        """The picture in plain ASCII."""
        return plain(self)

    def svg(self) -> str:
        """The picture as an SVG document."""
        from .svg import sheet

        return sheet([(self.title, [self])])

    def _repr_svg_(self) -> str:
        return self.svg()
