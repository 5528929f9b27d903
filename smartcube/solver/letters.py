"""The letters that the solver's explanations use. They are defined with the sheets."""

from smartcube.algs.letters import SPEFFZ, check_scheme, letter_of

__all__ = ["SPEFFZ", "check_scheme", "letter_of"]
