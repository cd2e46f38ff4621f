"""What is printed when a session or a quiz ends."""

from leitlab.cli.plain.lines import show, show_question, show_working
from leitlab.clock import iso_date
from leitlab.render.card_text import plain_text
from leitlab.study.endings import Result, Summary


def show_summary(summary: Summary) -> None:
    show(f"\n{summary.headline}\n{summary.comeback}")


def show_result(result: Result) -> None:
    for number, miss in enumerate(result.misses, 1):
        show(f"\nMiss {number} of {len(result.misses)}{', nearly right' * miss.nearly}")
        show_question(miss.problem)
        if miss.typed:
            show(f"You typed: {miss.typed}")
        if miss.diagnosis:
            show(miss.diagnosis)
        show_working(miss.problem.steps)
        show(f"Answer: {plain_text(miss.answer)}")
    show(f"\n{result.headline}")
    for topic, right, asked in result.topics:
        show(f"  {topic}: {right} of {asked}")
    if result.earlier:
        show("Earlier quizzes:")
    for day, subject, right, asked in result.earlier:
        show(f"  {iso_date(day)}, {subject}: {right} of {asked}")
