"""The bracket form of an algorithm, where the manual has it."""

from smartcube.cube.brackets import bracket_form

__all__ = ["bracket_form"]
