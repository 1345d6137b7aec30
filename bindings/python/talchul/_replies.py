"""Finds the answer in a model's reply. An ambiguous reply counts as unreadable.

A reply is read in three steps:

1. It is searched from its end for a *marker*, which is a phrase such as "Answer:".
2. The text after the marker, or else the whole text, is split into *parts*. A part is a sentence,
   or lines of moves that belong together. `_notation` finds the *runs* of moves in each part.
3. One part is chosen as the answer. It counts only if no later part retracts or changes it.
"""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from talchul._core import Level
from talchul._notation import Kind, Run, runs_in
from talchul._thinking import without_thinking

Answer = list[str] | Literal["impossible"]

# How many characters before a marker are searched for `_SUPPOSING`, and before a run for `_IDIOM`.
_SUPPOSING_CONTEXT = 40
_IDIOM_CONTEXT = 20


def _pattern(*choices: str) -> re.Pattern[str]:
    return re.compile("|".join(choices), re.IGNORECASE | re.MULTILINE)


# Phrases that announce an answer. A label starts its line or sentence, as the prompt asks.
_MARKER = _pattern(
    r"(?P<label>(?:^|(?<=[.!] ))[ #>*_`\"{-]{0,12}(?:(?:the|my|final|correct|corrected|최종) ?)*"
    r"(?:answer|정답|답)[*_`\" ]{0,6}(?::|$)|<answer>)",
    r"(?:answer|(?<!오)답)[*_\" ]{0,6}(?:is\b(?! right\W*$)[*_ ]*:?|은|[:=])",
    r"\\boxed",
)
# Words before a marker which show that it announces only a guess.
_SUPPOSING = _pattern(
    r"(?:\b(?:maybe|perhaps|if|whether|suppose|write|not sure|don't think)\b|으면|라면)[^,.\n]*\Z",
    r"\b(?:another|wrong) \Z",
)

# Signs that a sentence's moves are not the answer: doubt, denial, a choice or a partial route.
_HEDGE = _pattern(
    r"\?|\.\.|\s/\s|n['\u2019]t\b",
    r"\b(?:or|either|maybe|perhaps|might|could|if|unless|suppose|try|tried|trying|consider)\b",
    r"\b(?:not|never|cannot|fails?|wrong|incorrect|invalid|instead|blocked|hits|too|loses)\b",
    r"\b(?:options?|another|alternative(?:ly)?|candidates?|attempt|example|avoid|available)\b",
    r"\b(?:except|(?<=\w )but|(?:is|are|be) impossible)\b",
    r"\b(?:until|repeat\w*|reversed?|etc|so on|so far)\b",
    r"\b(?:(?:start|begin)s? with|first \w+ (?:is|are))\b",
    r"\b(?:(?:two|three|several) (?:\w+ )?(?:route|path)s)\b",
    r"또는|혹은|아니|아닙|아마|않|실패|반복|까지 계속",
)
_ROUTE_WORD = _pattern(
    r"\b(?:route|path|solution|moves|sequence|wins?|solves?)\b|경로|이동|순서|풀이"
)
_CONCLUSION = _pattern(
    r"\b(?:so|thus|therefore|hence|final|shortest|optimal)\b|따라서|그러므로|최단"
)
# The text that may directly follow the moves in a sentence. Any other word may be a
# move that is misspelled or cut off.
_AFTER_MOVES = _pattern(
    r"[\s\"'`*_$\])}\ufe0f]*(?:$|[^\w\s,\"'`*$\])}\ufe0f]"
    r"|,?[ \"'`*]*(?:$|[가-힣\d]|(?:\w+ing"
    r"|is|wins?|solves?|works|reach\w*|gets?|leads?|takes|will|should|to|and|in|for|with|as|done"
    r"|an?|the|that|this|it|no|exactly|total)\b))"
)
_ADVICE = _pattern(r"\b(?:answer|go|move|take|play)\b|움직")
# The words before a direction that is not a move, as in "the bottom left" and "picks up".
_IDIOM = _pattern(
    r"\b(?:the|top|bottom|upper|lower|i?s|all|moves|(?:pick|end|sum)\w*(?: it)?)[ -]\Z"
)

_IMPOSSIBLE = _pattern(
    r"^\W*(?:(?:so|thus|therefore|hence|unfortunately|sorry)\W{1,5})?"
    r"(?:(?:it|this|winning|(?:the|this) (?:\w+ )?(?:puzzle|level|maze|grid|map))"
    r"(?: is|'s)? [*_`]{0,3})?"
    r"(?:impossible|unsolvable|not (?:solvable|possible)|can(?:not|'t) be (?:won|solved)"
    r"|(?:there is |has )?no (?:solution|winning route)(?: exists)?)"
    r"(?: to (?:win|solve|escape|reach the exit)[\w ]*)?[ *_`\"'$}]*(?:$|[^\w\s?])",
    r"^\W*(?:따라서 )?(?:(?:이 )?(?:퍼즐|탈출|성공)[은이] )?불가능(?:합니다|입니다|하다)?"
    r"[ *_`\"'$}]*(?:$|[^\w\s?])",
)

# Phrases that retract an answer, that may introduce another one, or that continue it.
_RETRACTION = _pattern(
    r"\b(?:that|this|which|it)(?: route| path| answer)?"
    r"(?: is|'s| was) (?:wrong|incorrect|not (?:right|correct))",
    r"^\W*(?:(?:no|wait|and|but|oops|hmm)\W+)*(?:that|this|which|it) "
    r"(?:fails|loses|hits|does(?: not|n't) (?:work|win))",
    r"^and (?:[\w ]{1,9} )?(?:never|does(?: not|n't)) (?:wins?|(?:reach(?:es)?|gets? to) the exit)",
    r"^\W*(?:wait\W+)?no[,.!](?! there)|^\W*no wait|scratch that|i made a mistake|틀렸",
)
_PRONOUN = _pattern(r"^\W*(?:that|this|which|it)\b")
_SECOND_THOUGHT = _pattern(
    r"^\W*(?:or|but|wait|actually|oops|hmm|correction|alternatively|maybe|perhaps|another|option)\b",
    r"\b(?:instead(?! would)|i mean|should be)\b|^\W*(?:또는|혹은|아니|잠깐)",
)
_REASSURANCE = _pattern(r"\b(?:check|verify|confirm|also)")
_CONTINUATION = _pattern(
    r"^\W*(?:and|(?:but )?then|next|finally|followed|from there|그리고|그 ?다음)\b",
    r"^\W*after(?:wards?| that| this| which)\b",
)

# Markup to ignore: code fences, tags, LaTeX and the mark of a heading.
_MARKUP = _pattern(
    r"```(?:\w+$)?|</?(?!(?-i:[UDLRW]+)>)\w+>|\\(?:begin|end)\{\w+\}|\\[a-z]+|\\[,;: ]|^ *#+ "
)
# The coordinates of a cell at the start of a text, as in "(2, 3)".
_PLACE = _pattern(r"^\(\d+, ?\d+\)")
_LATEX = {
    "times": "x",
    "rightarrow": "→",
    "to": "→",
    "leftarrow": "←",
    "uparrow": "↑",
    "downarrow": "↓",
    "ldots": "...",
    "dots": "...",
}
# The bullet or the number that starts an item of a list.
_ITEM = _pattern(r"^[\s*_]*(?:[-*•+]\s+|(?:step |move )?(?P<number>\d{1,4})[*_]*[.):][*_]*\s+)")
# An aside in brackets, unless they hold only a count, are followed by one, or start the line.
_ASIDE = _pattern(
    r"(?<=\S) ?\((?![x\u00d7]?\s*\d+(?: times)?\)|twice\))"
    r"((?:[^()]|\([^()]*\))*)\)(?! ?[x\u00d7*^] ?\d)"
)
_SENTENCE_END = _pattern(
    r"(?<=[^.][.!?;])\s+|,? (?=which\b|because\b|since\b)|, (?=so\b|but\b|as\b|for a\b)",
    r",? (?=and (?:it|this|that|the hero|never)\b)",
    # A sentence may follow the moves with no full stop between them.
    r"(?-i:(?<=[UDLRW]) (?=(?:Hope|I|It|This|That|The|Let|Good|Please|Thanks?|Note)\b))",
)
# Slashes between single moves separate them. Between longer routes, they offer a choice.
_ONE_MOVE = "(?:[udlrw]|up|down|left|right|wait)"
_SLASHED_MOVES = _pattern(rf"\A\W*{_ONE_MOVE}(?: / {_ONE_MOVE})+\b(?![ ,]*(?:/|{_ONE_MOVE}\b))")


class _Layout(NamedTuple):
    """How lines of moves are written."""

    kind: Kind
    is_list: bool
    """Whether the lines are the items of a list."""


@dataclass
class _Part:
    """A sentence, or lines of moves that belong together."""

    text: str
    answer: Answer | None = None
    """The answer that this part gives, if any."""
    has_moves: bool = False
    """Whether it names moves, even ones that are not an answer."""
    layout: _Layout | None = None
    """How the lines of moves are written, or None if the part is a sentence."""
    number: int | None = None
    """For a numbered list: the number of its last item."""


def read_reply(level: Level, reply: str | None) -> Answer | None:
    """The moves that a reply gives, or its claim that there are none; None if it cannot be read.

    Thinking is left out. The moves follow the last "Answer:", or with none are the route that the
    reply ends on. They may be letters, words or arrows, in any markup or in a sentence, and
    counted as in "R x3". A reply that could mean two routes cannot be read.
    """
    if reply is None:
        return None
    if not isinstance(reply, str):
        raise TypeError(f"a reply is a str or None, not a {type(reply).__name__}")
    text = without_thinking(unicodedata.normalize("NFKC", reply))
    text = "\n".join(re.sub(r"\s+", " ", line) for line in text.splitlines())
    markers = [marker for marker in _MARKER.finditer(text) if not _is_supposed(marker)]
    end = len(text)
    for marker in reversed(markers):
        announced = text[marker.end() : end].replace("</answer>", "\n\n")
        announced = _SLASHED_MOVES.sub(lambda moves: moves[0].replace(" / ", ", "), announced)
        parts = _parts(level, announced)
        if marker["label"] or any(part.answer or part.has_moves for part in parts):
            # The text after a later marker that had no answer may still retract this one.
            parts += _parts(level, text[end:])
            if parts and parts[0].answer:
                return _if_upheld(level, parts[0].answer, parts[1:], is_marked=True)
            return _last_answer(level, parts)
        end = marker.start()
    return _last_answer(level, _parts(level, text))


def _is_supposed(marker: re.Match[str]) -> bool:
    """Whether the marker only wonders about an answer, as in "maybe the answer is"."""
    before = marker.string[max(0, marker.start() - _SUPPOSING_CONTEXT) : marker.start()]
    return not marker["label"] and bool(_SUPPOSING.search(before))


def _last_answer(level: Level, parts: list[_Part]) -> Answer | None:
    """The last answer in a text, for use when no marker announces one."""
    offers = [index for index, part in enumerate(parts) if _is_offer(part)]
    if not offers:
        # "Take R R D" may be one step of many, unless no other moves are named.
        offers = [index for index, part in enumerate(parts) if part.has_moves]
        if len(offers) != 1 or not _ADVICE.search(parts[offers[0]].text):
            return None
    index = offers[-1]
    last = parts[index]
    if index and last.layout and _HEDGE.search(parts[index - 1].text):
        # Lines that are introduced by "Let me try:" or "or" are only an attempt.
        introduction = parts[index - 1].text.rstrip(" *_")
        if introduction.endswith(":") or _SECOND_THOUGHT.match(introduction):
            return None
    rivals = [other for other in offers if parts[other].answer != last.answer]
    if rivals:
        # Earlier parts offer other answers. The last answer still counts if it is lines of moves
        # that end the text and do not directly follow a rival, or if it is worded as a conclusion
        # and the last rival is not.
        follows_prose = last.layout and rivals[-1] < index - 1 and index == len(parts) - 1
        is_concluded = _CONCLUSION.search(last.text) and not _CONCLUSION.search(
            parts[rivals[-1]].text
        )
        if not follows_prose and not is_concluded:
            return None
    if index and parts[index - 1].has_moves and _CONTINUATION.match(last.text):
        return None
    return _if_upheld(level, last.answer, parts[index + 1 :], is_marked=False)


def _is_offer(part: _Part) -> bool:
    """Whether a part presents its moves as the answer, and does not just mention them."""
    if part.answer is None:
        return False
    if part.layout or part.answer == "impossible":
        return True
    return bool(_ROUTE_WORD.search(part.text) or _CONCLUSION.search(part.text))


def _if_upheld(
    level: Level, answer: Answer | None, later: list[_Part], *, is_marked: bool
) -> Answer | None:
    """The answer, or None if the later text retracts it, gives another, or adds to it."""
    if later and later[0].has_moves:
        adds_moves = later[0].layout or _CONTINUATION.match(later[0].text)
        # "Finally, D reaches the exit" explains a marked answer that has this move.
        explains = is_marked and not later[0].layout and _is_within(later[0].answer, answer)
        if adds_moves and not explains and later[0].answer != answer:
            return None
    # Doubt starts at a word such as "actually", and ends at a word such as "verify".
    is_in_doubt = False
    for index, part in enumerate(later):
        if _RETRACTION.search(part.text):
            points_back = index > 0 and _PRONOUN.match(part.text)
            if not (points_back and _is_about_other_moves(level, later[index - 1], answer)):
                return None
        is_in_doubt |= bool(_SECOND_THOUGHT.search(part.text))
        is_in_doubt &= not _REASSURANCE.search(part.text)
        if is_in_doubt and part.answer != answer and _names_a_route(level, part):
            return None
    return answer


def _is_within(moves: Answer | None, answer: Answer | None) -> bool:
    """Whether the moves follow each other somewhere in the answer."""
    if not isinstance(moves, list) or not isinstance(answer, list):
        return False
    return f" {' '.join(moves)} " in f" {' '.join(answer)} "


def _is_about_other_moves(level: Level, part: _Part, answer: Answer | None) -> bool:
    """Whether an "it" after this part means moves that are not the answer's."""
    others = [run for run in _runs(level, part.text) if run.moves and run.moves != answer]
    if re.search(r"\bwould", part.text, re.IGNORECASE):
        return bool(others)
    return any(not run.is_one_word and not _is_within(run.moves, answer) for run in others)


def _names_a_route(level: Level, part: _Part) -> bool:
    if part.answer or re.search("impossible|불가능", part.text, re.IGNORECASE):
        return True
    return any(not run.is_one_word for run in _runs(level, part.text))


def _parts(level: Level, text: str) -> list[_Part]:
    """The sentences of a text, with each list or block of moves as one part."""
    parts: list[_Part] = []
    is_after_gap = False
    map_rows = {row for row in level.map if not row.isalpha()}
    for raw in text.splitlines():
        line = _MARKUP.sub(lambda markup: f" {_LATEX.get(markup[0][1:], '')} ", raw).strip()
        if not re.search(r"[^\W_]|[←-↙⬅-⬇➡]", line) or line in map_rows:
            is_after_gap = True
            continue
        if re.fullmatch(r"\W*\d+(?: moves| steps)?\W*", line):
            continue
        block = _block(level, line)
        if block is None:
            parts += [_sentence(level, sentence) for sentence in _SENTENCE_END.split(line)]
        elif block.number is not None and block.number > 1:
            _add_numbered(parts, block)
        elif parts and _continues(parts[-1], block, is_after_gap):
            _extend(parts[-1], block)
        else:
            parts.append(block)
        is_after_gap = False
    return parts


def _add_numbered(parts: list[_Part], item: _Part) -> None:
    """Adds an item to its list, skipping any remarks. A list with a missing item is not a route."""
    for index in reversed(range(len(parts))):
        above = parts[index]
        if above.number is not None:
            if item.number != above.number + 1:
                item.answer = None
            del parts[index + 1 :]
            _extend(above, item)
            return
    parts.append(replace(item, answer=None))


def _extend(above: _Part, block: _Part) -> None:
    """Appends the moves of `block` to `above`, which has no answer if either of them has none."""
    above.number = block.number
    if isinstance(above.answer, list) and isinstance(block.answer, list):
        above.answer += block.answer
    else:
        above.answer = None


def _continues(above: _Part, block: _Part, is_after_gap: bool) -> bool:
    """Whether `block` belongs to the part above it. A gap is a blank line, a rule or a map row."""
    if above.layout is None or block.layout is None:
        return False
    if above.layout.is_list and block.layout.is_list:
        return above.number == block.number
    is_one_move = isinstance(block.answer, list) and len(block.answer) == 1
    return above.layout == block.layout and (is_one_move or not is_after_gap)


def _block(level: Level, line: str) -> _Part | None:
    """A line that holds only moves, or an item of a list that names some."""
    item = _ITEM.match(line)
    number = int(item["number"]) if item and item["number"] else None
    if item:
        line = line[item.end() :]
    if number is not None:
        line = _without_numbering(line, number + 1)
    runs = _runs(level, line)
    if item and runs:
        moves = _stated_moves(line, runs, in_list=True)
        layout = _Layout(runs[0].kind, is_list=True)
        return _Part(line, moves, has_moves=True, layout=layout, number=number)
    if len(runs) != 1 or not runs[0].is_alone or _HEDGE.search(_ASIDE.sub("", line)):
        return None
    if re.fullmatch(r"\W*wait[,!]\W*", line, re.IGNORECASE):
        return None
    return _Part(line, runs[0].moves, has_moves=True, layout=_Layout(runs[0].kind, is_list=False))


def _without_numbering(line: str, number: int) -> str:
    """The rest of a numbered list that is written in one line, from this number on."""
    items = []
    while found := re.search(rf"(?i) (?:step )?{number}[.):] ", line):
        items.append(line[: found.start()])
        line = line[found.end() :]
        number += 1
    return ", ".join([*items, line])


def _sentence(level: Level, text: str) -> _Part:
    runs = _runs(level, text)
    has_route = any(not run.is_one_word for run in runs)
    if _IMPOSSIBLE.match(text):
        if has_route and re.search(r"\bor\b|또는", text):
            return _Part(text, has_moves=True)
        return _Part(text, "impossible")
    moves = _stated_moves(text, runs, in_list=False)
    goes_on = bool(runs and _CONTINUATION.match(text))
    return _Part(text, moves, has_moves=bool(moves) or has_route or goes_on)


def _stated_moves(text: str, runs: list[Run], *, in_list: bool) -> list[str] | None:
    """The moves of a sentence that gives one route and expresses no doubt about it."""
    if not runs or _HEDGE.search(_ASIDE.sub("", text)):
        return None
    run = runs[0]
    # A route may be said again in other words.
    if any(other.moves != run.moves or other.kind == run.kind for other in runs[1:]):
        return None
    if run.is_alone:
        return run.moves
    if (run.is_one_word and not in_list) or not _AFTER_MOVES.match(run.after):
        return None
    # "Right to the wall" does not say how far.
    if run.kind == "word" and run.is_one_word and re.match(r" to the\b", run.after):
        return None
    return run.moves


def _is_idiom(run: Run) -> bool:
    """Whether the run is a direction that is not meant as a move, as in "picks up"."""
    return run.is_one_word and bool(_IDIOM.search(run.before[-_IDIOM_CONTEXT:]))


def _runs(level: Level, text: str) -> list[Run]:
    """The runs of moves in a text. Its asides count only if they may be part of the answer."""
    is_king = level.motion == "king"
    runs = runs_in(_PLACE.sub("", _ASIDE.sub(" ", text)), is_king=is_king)
    runs = [run for run in runs if not _is_idiom(run)]
    for aside in _ASIDE.findall(text):
        inner = runs_in(aside, is_king=is_king)
        if len(inner) != 1:
            continue
        if not runs:
            return inner if inner[0].is_alone else []
        is_more = inner[0].is_alone and inner[0].kind == runs[0].kind
        if (is_more or _SECOND_THOUGHT.match(aside)) and inner[0].moves != runs[0].moves:
            return [replace(runs[0], moves=None)]
    return runs
