"""A quiz on paper: all the questions, and after them all the solutions."""

from collections.abc import Sequence
from pathlib import Path

from leitlab.exchange.export.figures import Figure, example_of
from leitlab.exchange.export.sheet import (
    Role,
    Section,
    Sheet,
    block,
    question_parts,
    solution_parts,
)
from leitlab.exchange.export.sheet_file import written
from leitlab.files import write_whole
from leitlab.library import Item, Library
from leitlab.marking.problem import Problem
from leitlab.marking.verdicts import ROUNDING
from leitlab.render.card_text import with_macros
from leitlab.status import OnStatus, no_status


def worksheet(library: Library, asked: Sequence[tuple[Item, Problem]], subject: str) -> Sheet:
    questions, solutions = [], []
    for number, (item, problem) in enumerate(asked, 1):
        is_there = item.deck_id in library.decks  # or it was removed during the quiz
        folder = library.folder_of(item) if is_there else library.settings.decks_folder
        question = block(Role.LEAD, problem.question)
        solution = solution_parts(problem, with_macros(item.card))
        if challenge := problem.challenge:  # which cannot be answered without its picture
            question.append(Figure.of(challenge.example, folder))
        elif example := example_of(item.card, problem):  # which may show the answer
            solution.append(Figure.of(example, folder))
        question += question_parts(problem)
        questions.append(Section(3, "Question", question, number, folder))
        solutions.append(Section(3, "Solution", solution, number, folder))
    has_decimals = any(isinstance(problem.answer, float) for _, problem in asked)
    rule = f"Unless it says otherwise, an answer must be {ROUNDING}. Counts are exact."
    title = f"Worksheet: {subject}"
    sections = [
        Section(1, title, block(Role.NOTE, rule if has_decimals else "")),
        Section(2, "Questions"),
        *questions,
        Section(2, "Solutions", starts_page=True),
        *solutions,
    ]
    return Sheet(title, sections, is_handed_in=True)


def save_worksheet(sheet: Sheet, path: Path, on_status: OnStatus = no_status) -> list[str]:
    """Returns remarks on what the file could not hold."""
    remarks: list[str] = []
    write_whole(path, written(sheet, path, on_status, remarks))
    return remarks
