"""Tic-tac-toe, with a perfect player."""

from functools import cache

import parlor

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def winner(board):
    return next((board[a] for a, b, c in LINES if board[a] == board[b] == board[c] != "."), None)


def after(board, cell):
    return board[:cell] + "ox"[board.count(".") % 2] + board[cell + 1 :]


def empty(board):
    return [cell for cell in range(9) if board[cell] == "."]


class TicTacToe(parlor.Rules):
    """Three in a row wins."""

    def start(self):
        return "." * 9

    def turn(self, board):
        return parlor.OVER if winner(board) or not empty(board) else 1 - board.count(".") % 2

    def view(self, board, seat):
        return board

    def legal_actions(self, board):
        return empty(board)

    def apply(self, board, cell):
        return after(board, cell)

    def payoff(self, board, seat):
        return {None: 0, "xo"[seat]: 1}.get(winner(board), -1)


@cache
def value(board):
    """For the seat to move, by plain negamax."""
    if winner(board):
        return -1
    return max((-value(after(board, cell)) for cell in empty(board)), default=0)


def perfect(board, legal, rng):
    return str(rng.choice([c for c in empty(board) if -value(after(board, c)) == value(board)]))
