"""The ways in which models write moves: letters, words and arrows, with counts."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal

Kind = Literal["letters", "word", "arrow", "times", "tally", "number", "pause", "filler", "other"]
"""The kind of a token.

A "times" is certainly a repeat count, as in "x3". A "tally" is either a repeat count or the total
number of moves, as in "(3)". A "pause" separates moves, as a comma or "then" does. A "filler" is a
word that is skipped, such as "go". Any "other" token ends a run of moves.
"""

_MOVE_KINDS = ("letters", "word", "arrow")
_MAX_REPEATS = 1000
# A run keeps this many characters of the text on each side, so that a long line is read quickly.
_CONTEXT = 300

_NAMES = {
    "U": "up upward upwards north 위 위쪽 윗쪽 북쪽 상 ↑ ⬆",
    "D": "down downward downwards south 아래 아래쪽 아랫쪽 남쪽 하 ↓ ⬇",
    "L": "left west 왼쪽 서쪽 좌 ← ⬅",
    "R": "right east 오른쪽 동쪽 우 → ➡",
    "W": "wait stay 대기 기다리기",
    "UL": "upleft northwest ↖",
    "UR": "upright northeast ↗",
    "DL": "downleft southwest ↙",
    "DR": "downright southeast ↘",
}
_MOVES = {name: move for move, names in _NAMES.items() for name in names.split()}
_DIAGONALS = ("UL", "UR", "DL", "DR")
_ENGLISH_NUMBERS = "one two three four five six seven eight nine ten"
_KOREAN_NUMBERS = "한 두 세 네 다섯 여섯 일곱 여덟 아홉 열"
_NUMBERS = {
    name: number
    for names in (_ENGLISH_NUMBERS, _KOREAN_NUMBERS)
    for number, name in enumerate(names.split(), start=1)
}
_NUMBER_NAME = re.compile(
    rf"\b(?:{_ENGLISH_NUMBERS.replace(' ', '|')})\b"
    rf"|(?<![가-힣])(?:{_KOREAN_NUMBERS.replace(' ', '|')})(?= ?[칸번])",
    re.IGNORECASE | re.ASCII,
)
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_PAUSE = re.compile("then|and|finally|next|그리고|다음")
_FILLER = re.compile("go|moves?|steps?|just|in|total|이동|입니다|총")
# English words that are spelled with the letters of moves.
_LOOKALIKES = ("dud", "dull", "lull", "url")

_TOKEN = re.compile(
    r"""
    (?P<times> (?<![a-z])[x\u00d7^]\s*\d+ | (?<=[udlrw])x\s*\d+
        | \d+\s*(?:times\b|[x\u00d7](?![a-z\d])|칸)
        | \d+x(?=[udlr])
        | \d+\s+(?:cells?|squares?|spaces?|tiles?)\b )
    | (?P<tally> \(\s*\d+\s*\) | =\s*\d+ | \d+[\s-]*(?:moves?|steps?)\b | \d+\s*[번회] )
    | (?P<count_first> (?:\d+[udlrw])+(?![a-z\d]) )
    | (?P<letters> [udlrw][udlrw\d]*(?![a-wyz\d]|x(?!\s*\d)|['\u2019](?:[a-z]{1,2})\b) )
    | (?P<number> \d+ )
    | (?P<arrow> [←↑→↓↖↗↙↘⬆⬇⬅➡] )
    | (?P<pause> [,;:.] | -+> )
    | (?P<word> to\ the\ (?=left|right) | [udlrw]\d[a-z\d]* | [a-z]+(?:['\u2019][a-z]+)?
        | [가-힣]+ | [^\W\d_]+ | [\#@~?] | \s/\s )
    """,
    re.VERBOSE | re.IGNORECASE,
)
# A knight's jump such as "U2L", or one letter with an optional repeat count.
_LETTER = re.compile(r"([UDLR]2[UDLR])(?!\d)|([UDLRW])(\d*)")
# Moves in brackets with a repeat count, as in "(R D) x3".
_GROUP = re.compile(r"\(([^()]{1,200})\)\s*[x\u00d7*^]\s*(\d{1,3})(?!\d)", re.IGNORECASE)
# A star that means "times", as in "R*3".
_STAR = re.compile(r"(?<=[^\s*])\s?\*\s?(?=\d)")


@dataclass(frozen=True)
class Token:
    kind: Kind
    start: int
    end: int
    text: str
    moves: list[str] = field(default_factory=list)
    """The moves that it names. The list is empty if it names none, or is ambiguous."""
    number: int = 0


@dataclass(frozen=True)
class Run:
    """Moves that follow each other, with nothing between them but counts and punctuation."""

    moves: list[str] | None
    """The moves, or None if they are ambiguous or cannot be read."""
    kind: Kind
    """How its first move is written."""
    before: str
    after: str
    is_alone: bool
    """Whether the text holds nothing else."""
    is_one_word: bool
    """Whether it is only a word such as "right", which may have another meaning in a sentence."""


def runs_in(text: str, *, is_king: bool) -> list[Run]:
    """The runs of moves in a line or a sentence."""
    text = _GROUP.sub(lambda group: f" {group[1]} " * int(group[2]), text)
    text = _STAR.sub(" x", text)
    text = _NUMBER_NAME.sub(lambda name: str(_NUMBERS[name[0].lower()]), text)
    if is_king:
        text = _with_diagonals_joined(text)
    tokens = [_token(found, is_king) for found in _TOKEN.finditer(text)]
    is_alone = all(token.kind != "other" for token in tokens)
    runs = []
    for _, group in groupby(tokens, lambda token: token.kind == "other"):
        run = [token for token in group if token.kind != "filler"]
        if any(token.kind in ("letters", "word") for token in run):
            # Among letters or words, this arrow is a separator and not a move.
            run = [
                replace(token, kind="pause", moves=[]) if token.text == "→" else token
                for token in run
            ]
        steps = [token for token in run if token.kind in _MOVE_KINDS]
        if not steps:
            continue
        written = [token for token in run if token.kind != "pause"]
        is_one_word = len(written) == 1 and steps[0].kind != "letters"
        before = text[max(0, written[0].start - _CONTEXT) : written[0].start]
        last = written[-1]
        after = text[last.end : last.end + _CONTEXT]
        moves = None if _is_mixed(run) else _moves_of(run)
        runs.append(Run(moves, steps[0].kind, before, after, is_alone, is_one_word))
    return runs


def _with_diagonals_joined(text: str) -> str:
    # A king's "down right" is one move where commas separate the moves.
    joint = "[-_ ]" if "," in text else "[-_]"
    text = re.sub(rf"(?i)\b(up|down|north|south){joint}(?=left|right|east|west)", r"\1", text)
    if "," in text:
        text = re.sub(
            r"(왼쪽|오른쪽) ?(위|아래)", lambda way: _MOVES[way[2]] + _MOVES[way[1]], text
        )
    # "Up and left" may be one move or two, so it becomes letters that are equally ambiguous.
    return re.sub(r"(?i)\b(?:up|down) and (?:left|right)\b", "ULUL", text)


def _token(found: re.Match[str], is_king: bool) -> Token:
    text = found[0]
    word = text.lower()

    def token(kind: Kind, moves: list[str] | None = None, number: int = 0) -> Token:
        return Token(kind, found.start(), found.end(), text, moves or [], number)

    match found.lastgroup:
        case "times":
            return token("times", number=_number(text))
        case "tally":
            return token("tally", number=_number(text))
        case "number":
            return token("number", number=_number(text))
        case "pause":
            return token("pause")
        case "arrow":
            return token("arrow", [_MOVES[text]])
        case "count_first":
            # "3R2D" becomes "R3D2".
            counts_last = re.sub(r"(\d+)(\D)", r"\2\1", text.upper())
            return token("letters", _spelled(counts_last, is_king))
        case "letters" if text.isupper() or word not in _LOOKALIKES:
            return token("letters", _spelled(text.upper(), is_king))
    name = re.sub("(?:으로|로|입니다)$", "", word)
    if name in _MOVES:
        return token("word", [_MOVES[name]])
    if re.fullmatch("[상하좌우]+", name):
        return token("word", [_MOVES[syllable] for syllable in name])
    if word in _TIMES:
        return token("number", number=_TIMES[word])
    if _PAUSE.fullmatch(word):
        return token("pause")
    return token("filler" if _FILLER.fullmatch(word) or word == "to the " else "other")


def _number(text: str) -> int:
    """The number in a token, or 0 if it is too large to be a count."""
    digits = re.sub(r"\D", "", text)
    return int(digits) if len(digits) <= 4 and int(digits) <= _MAX_REPEATS else 0


def _spelled(letters: str, is_king: bool) -> list[str]:
    """The moves of letters such as "R3D", or no moves if they are ambiguous or a count is bad."""
    if is_king and letters.rstrip("0123456789") in _DIAGONALS:
        return [letters[:2]] * _number(letters[2:] or "1")
    # For a king, "ULD" may be two moves or three.
    if is_king and any(diagonal in letters for diagonal in _DIAGONALS):
        return []
    moves = []
    for jump, step, digits in _LETTER.findall(letters):
        repeats = _number(digits or "1")
        if repeats == 0:
            return []
        moves += [jump or step] * repeats
    return moves


def _is_mixed(run: list[Token]) -> bool:
    """Whether a word stands among letters, as in "R R D, right", where it may not be a move."""
    if not any(token.kind == "letters" for token in run):
        return False
    has_pauses = any(token.kind == "pause" for token in run)
    for token in run:
        if token.kind == "word" and token.moves[0] not in _DIAGONALS:
            return token.moves != ["W"] or has_pauses
    return False


def _moves_of(run: list[Token]) -> list[str] | None:
    """The moves of a run, or None if unclear. Each phrase between pauses is read by itself."""
    moves: list[str] = []
    for is_pause, group in groupby(_without_total(run), lambda token: token.kind == "pause"):
        if is_pause:
            continue
        phrase = list(group)
        counts = [token for token in phrase if token.kind not in _MOVE_KINDS]
        if len(phrase) == 1 and phrase[0].kind in ("tally", "number"):
            if moves and not _is_total(phrase[0], run, len(moves)):
                return None
            continue
        if len(phrase) > 2 and len(counts) == 1 and counts[0].kind != "times":
            # The number may repeat one of the moves, or may be a wrong total.
            return None
        counted = _counted(phrase)
        if counted is None:
            return None
        moves += counted
    return moves


def _is_total(count: Token, run: list[Token], moves_before: int) -> bool:
    """Whether a number that stands apart after some moves is their total, even a wrong one."""
    if count.text.isalpha():
        return False
    if count.number == moves_before:
        return True
    is_last = not any(token.moves for token in run if token.start > count.start)
    return count.kind == "tally" and is_last and moves_before > 2


def _without_total(run: list[Token]) -> list[Token]:
    """The run without a number such as "(6)" at its end, if that is how many moves it has."""
    counts = [token for token in run if token.kind in ("times", "tally", "number")]
    if len(counts) != 1 or counts[0].kind != "tally":
        return run
    earlier = sum(len(token.moves) for token in run if token.start < counts[0].start)
    if counts[0].number == earlier == sum(len(token.moves) for token in run):
        return [token for token in run if token is not counts[0]]
    return run


def _counted(phrase: list[Token]) -> list[str] | None:
    """The moves of a phrase, whose counts are all before their moves or all after them."""
    counts_come_first = phrase[0].kind not in _MOVE_KINDS
    steps: list[list[str]] = []
    may_count = False
    for token in reversed(phrase) if counts_come_first else phrase:
        if token.moves:
            steps.append(token.moves)
            # In "RD x2", the count may be of the last move or of both.
            may_count = len(token.moves) == 1
        elif token.number and may_count:
            steps[-1] = steps[-1] * token.number
            may_count = False
        else:
            return None
    if counts_come_first:
        steps.reverse()
    return [move for step in steps for move in step]
