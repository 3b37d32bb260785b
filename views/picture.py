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

    def svg(self, caption: bool = True) -> str:
        """The picture as an SVG document, under its title unless `caption` is false."""
        from .svg import sheet

        return sheet([(self.title if caption else "", [self])])

    def png(self, caption: bool = True) -> bytes:
        """The picture as the content of a PNG file. It needs the `pictures` extra."""
        from .png import as_png

        return as_png(self.svg(caption))

    def _repr_svg_(self) -> str:
        return self.svg()
