"""A fast `copy.copy`, for the state that the interpreter forks hundreds of times a move."""

from typing import Self


class QuickCopy:
    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        return twin
