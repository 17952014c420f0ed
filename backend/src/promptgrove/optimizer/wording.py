"""What the reflection model is told to do."""

from promptgrove.optimizer.state import Edit

OPENING = "You are improving the {subject} of an application built on a language model."
READER = (
    "Write for that model. A small model needs short, concrete, positive statements, the words to "
    "look for in an input, and the exact form of the answer. It cannot follow long chains of "
    "exceptions, and it never sees these cases."
)
_STUDY = (
    "Study the cases, and work out what the task really requires: what each answer or field means "
    "in this data (its name may mislead), what tells apart those that are easily confused, how "
    "edge cases are decided, and the exact form of an answer."
)
ASKS: dict[Edit, str] = {
    "study": f"{_STUDY} Then write the prompt with which the model will get the most new inputs "
    "right. Keep every demand that the current prompt makes.",
    "draft": f"{_STUDY} Then write a prompt for this task.",
    "targeted": (
        "Find the causes of these failures, the commonest first, and mend each where it arises: "
        "sharpen or correct the instruction concerned. Add an instruction only if none covers the "
        "matter, on a line of its own in the section where it belongs. Leave the rest as it is, "
        "so that what the model gets right stays right."
    ),
    "rewrite": (
        "Work out what the task really requires, including the facts and the answer format that "
        "these cases reveal. Then write a clear, well-organised prompt that states it."
    ),
    "shorten": (
        "Make the prompt shorter and tidier. Remove repetition and advice that changes nothing, "
        "and keep every rule that decides an answer."
    ),
    "tidy": (
        "Those lines come from separate edits. Join any that say the same thing, settle any that "
        "disagree, and put each where it belongs. Keep every rule, add none, and change nothing "
        "else. If nothing needs tidying, return the prompt as it is."
    ),
    "merge": (
        "Each of the two prompts handles some cases better than the other. Write one prompt that "
        "keeps what is useful in both and says nothing twice."
    ),
}
STUDY_WITH_CARE = (
    f"{_STUDY} Its owner has tuned this prompt by hand, so make only the few small edits that the "
    "cases call for, each in the section where it belongs, and leave the rest as it is."
)
STYLES = (
    "Give each possible answer or field one line, with its meaning and the typical words that "
    "signal it. Follow with a few rules for the closest calls, and end with the answer's form.",
    "Say in order what to look for in an input and what each finding decides, the most telling "
    "first. Cover every possible answer or field, and end with the answer's form.",
    "Say who the model is and whom it serves, and what a good answer looks like.",
    "Keep it to a few direct sentences.",
)
VOICE = (
    "Speak directly to the model that does the task, in the prompt's own language and style, with "
    "instructions that will hold for new inputs. Say nothing twice. Do not mention the cases or "
    "copy one whole."
)
KEEP_STRUCTURE = (
    "Keep its tags, fenced blocks and JSON keys. In a schema, change only the descriptions."
)
DOUBTS = (
    "An expected answer may be wrong. Write no rule for such a case, and if it has a number, list "
    "that between <doubtful> and </doubtful>."
)
WHY = (
    "Begin with one or two plain sentences for the prompt's owner on what you change and why, "
    "between <why> and </why>. The owner does not see the cases, so name none by its number."
)
BY_EDITS = (
    "It is long, so do not write it all again. Give each change as <edit><old>a passage that "
    "stands in just one place, copied exactly</old><new>what takes its place</new></edit>. "
    "Only if that cannot be done, give {wanted} between <new_prompt> and </new_prompt>."
)
ORDERS = (
    *(OPENING.format(subject="system prompt"), READER, STUDY_WITH_CARE, VOICE, DOUBTS, WHY),
    *ASKS.values(),
)
