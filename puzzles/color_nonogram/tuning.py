"""What makes a colour nonogram faster, and changes no solution."""

from functools import partial

from ...encoder.encoders import Encoder
from ...rules.runs.clues import with_line_logic
from .rules import state_rules

ENCODER = Encoder(partial(with_line_logic, state=state_rules))
