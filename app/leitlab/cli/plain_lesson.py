"""Lessons, and the pictures of challenges, line by line."""

from dataclasses import replace

from leitlab.cli import lines
from leitlab.cli.lines import as_command, read_line, show
from leitlab.cli.opening import say
from leitlab.cli.printing import print_scene
from leitlab.errors import LeitlabError
from leitlab.examples.controls import Action, Choice, Control
from leitlab.examples.knobs import folded
from leitlab.formulas.conditions import holds
from leitlab.marking.challenge import Challenge, number_text
from leitlab.marking.challenge_moves import Example, Position, setting
from leitlab.marking.draw import challenge_problem
from leitlab.marking.verdicts import judge
from leitlab.render.card_text import plain_text
from leitlab.scene import Scene
from leitlab.study.lesson import Lesson

HELP = (
    "Enter goes on, and KEY=VALUE moves a control. :p step before, :n next step, :g show me, "
    ":x picture, :v values, :r reset, :s skip the lesson, :q quit."
)
_MOST_OPTIONS = 12


class Picture:
    """A challenge's example, as typed lines move it. Any method may raise LeitlabError."""

    def __init__(self, challenge: Challenge) -> None:
        self.challenge, self.position = challenge, challenge.start

    @property
    def holds(self) -> bool:
        return self.challenge.holds(self.position.view.scene)

    def show(self, *, controls: bool = True) -> None:
        example, view, _ = self.position
        scene = replace(view.scene, title="", try_this=example.get("try", ""))
        print_scene(scene)
        follow_suggestion(scene)
        if controls and view.controls:
            show(f"Controls: {'; '.join(map(_described, view.controls))}")

    @property
    def how_to_move(self) -> str:
        controls = self.position.view.controls
        if first := next((each for each in controls if not isinstance(each, Action)), None):
            return f"Type a control's new value, in the form {setting(first)}."
        return "Type a button's key."

    def take(self, line: str) -> bool:
        """Whether `line` is one of the commands that only look, or start again."""
        if line == ":v":
            values = self.position.view.scene.values.items()
            show(f"Values: {', '.join(f'{k} = {number_text(v)}' for k, v in values) or 'none'}")
        elif line == ":a":
            reveal_suggestion(self.position.view.scene)
        elif line == ":r":
            self.position = self.challenge.start
        if line in (":r", ":x"):
            self.show()
        return line in (":v", ":a", ":r", ":x")

    def move(self, line: str) -> None:
        self.position = self.position.after_typing(line, self.challenge.open_example)
        self.show()

    def show_answer(self) -> None:
        """The picture after a prediction's change, or at a goal."""
        challenge = self.challenge
        if challenge.predict:
            show(f"{challenge.outcome.change or 'Afterwards'}:")
            self._go_to(challenge.example_after)
        elif challenge.solution:
            self._go_to(challenge.solution.example)

    def _go_to(self, example: Example) -> None:
        self.position = Position(example, self.challenge.open_example(example))
        self.show(controls=False)


def follow_suggestion(scene: Scene) -> None:
    if scene.try_this and scene.try_goal and holds(scene.try_goal, scene.values):
        show("You did what it says to try.")
    if scene.try_this and scene.try_answer:
        show("(:a shows the answer.)")


def reveal_suggestion(scene: Scene) -> None:
    show(scene.try_answer or "This example asks nothing that has an answer to show.")


def _described(control: Control) -> str:
    if isinstance(control, Action):
        return f"{control.hotkey} presses {control.label}"
    label = f"{control.label}: " * (folded(control.label) != folded(control.key))
    if isinstance(control, Choice):
        more = ", ..." * (len(control.options) > _MOST_OPTIONS)
        return f"{setting(control)} ({label}{', '.join(control.options[:_MOST_OPTIONS])}{more})"
    return f"{setting(control)} ({label}{control.stops[0]:g} to {control.stops[-1]:g})"


def play_lesson(lesson: Lesson) -> bool:
    """False if the learner stops.

    In a pipe it is printed whole and takes no line. No one has played it, so it is not finished.
    """
    show(f"\nLesson: {lesson.title}")
    if not lines.is_typed():
        _print_whole(lesson)
        return True
    show(HELP)
    while True:
        lesson.keep_place()
        step = _Step(lesson.step, _place(lesson, lesson.at))
        step.begin()
        match step.play():
            case ":q":
                show("The lesson will start at this step next time.")
                return False
            case ":p":
                lesson.turn(-1)
            case ":n" if not lesson.is_at_end:
                lesson.turn(1)
            case command:
                lesson.finish(skipped=command == ":s")
                return True


def _print_whole(lesson: Lesson) -> None:
    in_view = None
    for at, challenge in enumerate(lesson.steps):
        step = _Step(challenge, _place(lesson, at))
        step.begin(is_new=challenge.example != in_view, asks=False)
        if step.is_open:
            step.take(":g")
        in_view = step.picture and step.picture.position.example


def _place(lesson: Lesson, at: int) -> str:
    return f"Step {at + 1} of {len(lesson.steps)}"


class _Step:
    def __init__(self, challenge: Challenge, place: str) -> None:
        self._challenge, self._place = challenge, place
        self.picture: Picture | None = None
        self.is_open = self._was_reminded = False

    def begin(self, *, is_new: bool = True, asks: bool = True) -> None:
        challenge = self._challenge
        show(f"\n{self._place}. {plain_text(challenge.text)}")
        try:
            self.picture = Picture(challenge) if challenge.example else None
            if self.picture and is_new:
                self.picture.show(controls=asks)
            self.is_open = bool(challenge.goal or challenge.predict)
        except LeitlabError as error:  # the rest of the lesson is still worth reading
            say(str(error))
        if asks:
            show(self._prompt)

    @property
    def _prompt(self) -> str:
        if not (self.is_open and self.picture):
            return "Enter goes on."
        if self._challenge.predict:
            return "Type up, down or same."
        return f"Your turn. {self.picture.how_to_move}"

    def play(self) -> str:
        """Takes lines until one leaves the step, and returns that as :n, :p, :s or :q."""
        while (line := read_line()) is not None:
            line = as_command(line)
            if line in (":n", ":p", ":s", ":q") or not (line or self.is_open):
                return line or ":n"
            if line or self._was_reminded:
                self.take(line or ":g")
                show(self._prompt)
            else:
                self._was_reminded = True
                show(f"{self._prompt} Or Enter again shows you.")
        return ":q"

    def take(self, line: str) -> None:
        try:
            self._act(line)
        except LeitlabError as error:
            say(str(error))

    def _act(self, line: str) -> None:
        challenge, picture = self._challenge, self.picture
        if picture and picture.take(line):
            return
        if picture and self.is_open and line == ":g":
            self._give_away(picture)
        elif not picture or line.startswith(":"):
            say(HELP)
        elif self.is_open and challenge.predict:
            is_right = judge(challenge_problem(challenge), line).right
            picture.show_answer()
            self._settle(f"{'Right' if is_right else 'Not quite'}. {challenge.outcome}")
        else:
            picture.move(line)
            if self.is_open and picture.holds:
                self._settle("You did it.")

    def _give_away(self, picture: Picture) -> None:
        self.is_open, challenge = False, self._challenge  # even a faulty step can be left
        picture.show_answer()
        if challenge.predict:
            self._settle(str(challenge.outcome))
        elif challenge.solution:
            self._settle(f"One way: {challenge.solution.typed}.")
        else:
            self._settle("No way to do this was found.")

    def _settle(self, verdict: str) -> None:
        self.is_open = False
        show(f"{verdict} {plain_text(self._challenge.why)}".rstrip())
