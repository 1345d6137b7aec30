"""Takes a model's thinking, and the tokens of its chat template, out of its reply."""

from __future__ import annotations

import re

_NAMES = "think(?:ing)?|thoughts?|reason(?:ing)?|analysis|reflection|scratchpad|inner_monologue"
_OPENINGS = [
    rf"<(?:\w+:)?(?:{_NAMES})(?:\s[^<>]{{0,200}})?>",  # DeepSeek, Qwen, EXAONE, Seed and others
    r"\[think\]",  # Mistral. Another name in brackets is a heading, unless it is closed.
    "◁think▷",  # Kimi
    r"<\|(?:begin_of_thought|start_thinking|think)\|>",  # OpenThinker, Command, Solar
    r"<\|channel\|>\s*(?:analysis|commentary)",  # gpt-oss
    r"\A\s*(?-i:analysis(?=[A-Z]))",  # The same, decoded without its special tokens
    r"<\|channel>",  # Gemma
    r"\A\s*thinking\.\.\.\s*\n",  # Ollama's command
]
_CLOSINGS = [
    rf"</(?:\w+:)?(?:{_NAMES})\s*>",
    rf"\[/(?:{_NAMES})\]",
    "◁/think▷",
    r"<\|(?:end_of_thought|end_thinking|content)\|>",
    r"<\|channel\|>\s*final",
    "assistantfinal",
    r"<channel\|>",
    r"\.\.\.done thinking\.",
    r"\[begin final response\]",  # Apriel
]
_TAG = re.compile(
    f"(?P<opening>{'|'.join(_OPENINGS)})|{'|'.join(_CLOSINGS)}",
    re.IGNORECASE,
)
_NAME = re.compile(_NAMES, re.IGNORECASE)

# Granite and Apriel open their thinking with a phrase, which any other model may write too.
_OPENING_PHRASE = re.compile(
    r"\s*Here(?: is my thought process|'s my thought process| are my reasoning steps):"
)
_CLOSING_PHRASE = re.compile(r"Here(?: is|'s) my response:")
_ANSWER_LINE = re.compile(r"\W*(?:final )?(?:answer|정답)\W*:", re.IGNORECASE)

_TEMPLATE_TOKEN = re.compile(
    r"<\|[^<>\s]{1,40}>|<\w{1,40}\|>|\[\|\w{1,40}\|\]|\[end final response\]"
    r"|</?s>|<(?:\w+:)?eos>|<pad>|<end_of_turn>",
    re.IGNORECASE,
)


def without_thinking(reply: str) -> str:
    """Returns the part of a reply that is meant for its reader.

    Thinking that is never closed was cut off, and runs to the end. Thinking that is never opened
    began in the chat template, and runs from the start.
    """
    said: list[str] = []
    open_names: list[str] = []
    position = 0
    for tag in _TAG.finditer(reply):
        if not open_names:
            said.append(reply[position : tag.start()])
        position = tag.end()
        found = _NAME.search(tag[0])
        name = found[0].lower() if found else ""
        if tag["opening"]:
            if name not in open_names:
                open_names.append(name)
        elif name in open_names:
            del open_names[open_names.index(name) :]
        elif open_names:
            open_names.clear()
        else:
            said.clear()
    if not open_names:
        said.append(reply[position:])
    return _after_phrases(_TEMPLATE_TOKEN.sub("\n", "\n".join(said)))


def _after_phrases(text: str) -> str:
    if not _OPENING_PHRASE.match(text):
        return text
    if closing := _CLOSING_PHRASE.search(text):
        return text[closing.end() :]
    # A reply that ends as the prompt asks was not cut off.
    last_line = text.rstrip().rpartition("\n")[2]
    return last_line if _ANSWER_LINE.match(last_line) else ""
