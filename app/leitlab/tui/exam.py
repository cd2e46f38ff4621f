"""Setting and clearing the exam: first its date, and then its decks."""

from functools import partial

from leitlab.clock import in_days, iso_date, on_date
from leitlab.errors import LeitlabError
from leitlab.library import Library
from leitlab.study.dates import coming_day
from leitlab.study.exam_date import ExamDate, coming_exam, set_exam
from leitlab.study.readiness import subject
from leitlab.tui.picker import Option, Picker, matching

_SUGGESTED = ("in 1 week", "in 2 weeks", "in 4 weeks")
# No deck's id holds a line break.
_CLEAR, _ALL, _SAME = "\nclear", "\nall", "\nsame"


class ExamSetter:
    """Push its `picker`, which closes once the exam is set or cleared."""

    def __init__(self, library: Library) -> None:
        self._library, self._today = library, library.today()
        self._abouts = library.abouts()
        self._exam = coming_exam(library, self._today)
        prompt = "Type a date, such as 15 March, friday or in 10 days"
        self.picker = Picker("When is your exam?", prompt, self._dates, self._take_date)

    def _dates(self, typed: str) -> list[Option]:
        try:
            days = [coming_day(text, self._today) for text in ([typed] if typed else _SUGGESTED)]
        except LeitlabError as error:
            return matching(self._present(), typed) or [Option("", "No such date", str(error))]
        dates = [Option(iso_date(day), in_days(day - self._today), on_date(day)) for day in days]
        return dates if typed else self._present() + dates

    def _present(self) -> list[Option]:
        if self._exam is None:
            return []
        return [
            Option(iso_date(self._exam.day), "Keep the date", on_date(self._exam.day)),
            Option(_CLEAR, "Clear the exam", "Go back to the daily limits"),
        ]

    def _take_date(self, value: str) -> None:
        if value == _CLEAR:
            self._finish(None)
        elif value:
            day = coming_day(value, self._today)
            title = f"What does the exam {on_date(day)} cover?"
            take = partial(self._take_decks, day)
            decks = Picker(title, "Type part of a deck's name", self._decks, take)
            self.picker.app.push_screen(decks)

    def _decks(self, typed: str) -> list[Option]:
        library, paused = self._library, self._library.paused()
        options = [
            Option(_ALL, "All decks", "Except paused and optional ones" * bool(library.left_out()))
        ]
        if self._exam and self._exam.decks:
            options.insert(0, Option(_SAME, "The same as now", subject(library, self._exam)))
        options += [
            Option(d.id, d.name, self._abouts[d.id].summary)
            for d in library.decks.values()
            if d.id not in paused
        ]
        return matching(options, typed)

    def _take_decks(self, day: int, value: str) -> None:
        decks: tuple[str, ...] = ()
        if self._exam and value == _SAME:
            decks = self._exam.decks
        elif value != _ALL:
            decks = tuple(self._library.find_decks(value))
        self.picker.app.pop_screen()
        self._finish(ExamDate(day, decks))

    def _finish(self, exam: ExamDate | None) -> None:
        if self.picker.attempt(partial(set_exam, self._library, exam)):
            self.picker.dismiss()
