"""The parsers that file formats and the kinds' notations share."""
