"""What follows from having a product and an inverse, whatever the group."""

from abc import ABC, abstractmethod
from typing import Self, TypeVar


class GroupElement(ABC):
    """Products read left to right, like moves: `a * b` is a, then b."""

    __slots__ = ()

    @abstractmethod
    def __mul__(self, other: Self) -> Self: ...

    @abstractmethod
    def inverse(self) -> Self: ...

    def __pow__(self, exponent: int) -> Self:
        if exponent < 0:
            return self.inverse() ** -exponent
        if exponent == 0:
            return self * self.inverse()
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    def __deepcopy__(self, memo: object) -> Self:
        return self  # Elements are immutable.


G = TypeVar("G", bound=GroupElement)


def commutator(a: G, b: G) -> G:
    """[a, b]: it moves only what lies near the overlap of a and b."""
    return a * b * a.inverse() * b.inverse()


def conjugate(setup: G, a: G) -> G:
    """[setup: a]: what a does, done to the places that the setup brings in."""
    return setup * a * setup.inverse()
