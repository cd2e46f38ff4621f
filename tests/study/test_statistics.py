import random
from collections import Counter, defaultdict
from datetime import timedelta

import pytest

from leitlab.leitner import Grade, How
from leitlab.library import Past, log, rows
from leitlab.library.log import Event, Kind
from leitlab.study import statistics_scenes as scenes
from leitlab.study.statistics import statistics
from tests.world import numbered


def opened(world):
    library = world.open()
    library.store.db.execute("PRAGMA synchronous = OFF")
    return library


def cards(library):
    return library.cards()


def answer_all(library, grade=Grade.GOOD):
    return [library.answer(item, grade) for item in cards(library)]


def rates(stats):
    return {box: (reviews, passed) for box, reviews, passed in stats.pass_rates if reviews}


@pytest.mark.parametrize("seed", range(4))
def test_figures_match_a_diary_kept_while_studying(world, seed):
    world.write("a", numbered(8, "easy", tags="[Easy]") + numbered(8, "hard", tags="[hard]"))
    world.write("b", numbered(6, "plain"))
    library, rng = opened(world), random.Random(seed)
    per_day, reviews, box, due = Counter(), [], Counter(), Counter()
    for _ in range(110):
        world.wait(days=rng.choice([1, 1, 1, 2]))
        today = library.today()
        for item in rng.sample(cards(library), 12):
            name = item.card.question
            passed = rng.random() < (0.95 if "easy" in name else 0.55)
            grade, chance = Grade.GOOD if passed else Grade.MISSED, rng.random()
            if chance < 0.1:
                library.undo(library.answer(item, grade))
            elif chance < 0.2:
                library.answer(item, grade, How.CRAM)
                per_day[today] += 1
            elif due[name] <= today:
                library.answer(item, grade)
                reviews.append((name, today, box[name], passed))
                old = max(box[name], 1)
                box[name] = min(old + 1, 10) if passed else (old + 1) // 2
                due[name] = today + 2 ** (box[name] - 1)
                if not passed:
                    library.answer(item, Grade.GOOD)
                per_day[today] += 1 if passed else 2
        if rng.random() < 0.1:
            statistics(library)

    stats = statistics(library)
    by_box, by_topic, by_card = defaultdict(list), defaultdict(list), defaultdict(list)
    for name, day, was_in, passed in reviews:
        by_box[was_in].append(passed)
        if was_in:
            by_card[name].append(passed)
        if was_in and today - day < 90:
            by_topic["b" if "plain" in name else name[:4]].append(passed)
    assert stats.answers == per_day
    assert stats.boxes == [list(box.values()).count(n) for n in range(11)]
    assert stats.overdue == sum(day < today for day in due.values())
    assert stats.forecast == [list(due.values()).count(today + n) for n in range(30)]
    assert rates(stats) == {n: (len(marks), sum(marks)) for n, marks in by_box.items()}
    assert {t.name.lower(): t[1:3] for t in stats.topics} == {
        name: (len(marks), sum(marks)) for name, marks in by_topic.items() if len(marks) >= 20
    }
    assert "hard" in [topic.name for topic in stats.weak_topics]
    misses = {name: marks[-8:].count(False) for name, marks in by_card.items()}
    assert {card.item.card.question: card.misses for card in stats.missed_cards} == {
        name: count for name, count in misses.items() if count >= 3
    }
    only_b = statistics(library, ["b"])
    assert sum(r.reviews for r in only_b.pass_rates) == sum("plain" in r[0] for r in reviews)


def test_a_streak_lives_until_a_whole_day_is_missed(world):
    world.write("a", numbered(1))
    library = opened(world)
    for gap in (1, 1, 1, 2, 1):
        world.wait(days=gap)
        answer_all(library)
    seen = []
    for _ in range(3):
        stats = statistics(library)
        seen.append((stats.streak, stats.longest_streak, "keep it" in scenes.whole(stats).sentence))
        world.wait(days=1)
    assert seen == [(2, 3, False), (2, 3, True), (0, 3, False)]


def test_the_forecast_has_overdue_cards_but_no_suspended_or_paused_ones(world):
    world.write("a", numbered(3))
    world.write("b", numbered(4, "other"))
    library = opened(world)
    answer_all(library)
    library.suspend(cards(library)[0])
    library.set_paused("b", True)
    assert statistics(library).forecast[:4] == [0, 0, 2, 0]
    world.wait(days=3)
    stats = statistics(library)
    assert (stats.overdue, sum(stats.forecast), stats.suspended, stats.boxes[2]) == (2, 0, 1, 6)


def test_imported_answers_fill_the_calendar_but_no_pass_rate_even_after_an_edit(world):
    text = "- question: What is the capital of {}?\n  answer: The city of Lima, by the sea\n"
    world.write("a", text.format("Peruu"))
    library = opened(world)
    times = [int((world.now - timedelta(days=n)).timestamp() * 1000) for n in range(30, 20, -1)]
    past = Past([(time, 1, "due") for time in times], 16, library.today(), False, 0)
    with library.store.writing():
        library.take_in({cards(library)[0].key: past}, lambda *_: None)
    answer_all(library)
    before = statistics(library)
    world.write("a", text.format("Peru"))
    for stats in (before, statistics(opened(world), ["a"]), statistics(opened(world))):
        assert sum(stats.answers.values()) == 11
        assert rates(stats) == {5: (1, 1)}
        assert (stats.pace.reviews, stats.missed_cards) == (0, [])


def test_an_early_miss_is_no_review_and_nor_is_its_repeat(world):
    world.write("a", numbered(1))
    library = opened(world)
    answer_all(library, Grade.EASY)
    world.wait(days=1)
    answer_all(library, Grade.MISSED)
    answer_all(library)
    world.wait(days=2)
    answer_all(library)
    assert rates(statistics(library)) == {0: (1, 1), 2: (1, 1)}


def test_a_suspended_or_reset_card_is_not_listed_as_missed(world):
    world.write("a", numbered(3))
    library = opened(world)
    for _ in range(4):
        world.wait(days=1)
        answer_all(library, Grade.MISSED)
    first, second, third = cards(library)
    library.suspend(first)
    library.reset([second.key])
    assert statistics(library).missed_cards == [(third, 3, 3)]


@pytest.mark.parametrize(
    ("misses", "pace"),
    [(0, 1.5), (2, 1), (4, 0.67)],  # of 20 a day: ln 0.9 / ln 0.8 is 0.47, which is held at 1 / 1.5
)
def test_a_pace_is_suggested_once_there_is_enough_history_and_only_once(world, misses, pace):
    settings = "intervals: [4, 4, 4, 4]\non_miss: down\n"
    world.configure(settings)
    world.write("a", numbered(20))
    library = opened(world)
    answer_all(library, Grade.EASY)
    for day in range(14):
        stats = statistics(library)
        assert stats.pace.suggested is None
        assert stats.pace[-2:] == (max(200 - 20 * day, 0), 14 - day)
        world.wait(days=4)
        for place, item in enumerate(cards(library)):
            library.answer(item, Grade.MISSED if (place + 4 * day) % 20 < misses else Grade.GOOD)
    assert "needs 1 more day" in scenes.memory(stats).sentence
    assert statistics(library).pace.suggested == pace
    world.configure(f"{settings}pace: {pace}\n")
    assert statistics(opened(world)).pace.suggested == pace


@pytest.mark.parametrize("seed", range(3))
def test_what_is_kept_up_through_changes_of_pace_is_what_a_replay_gives(world, monkeypatch, seed):
    monkeypatch.setattr(rows, "_BULK", 4)
    world.write("a", numbered(8))
    library, rng = opened(world), random.Random(seed)
    for step in range(1, 60):
        world.wait(days=rng.choice([0, 1, 3]))
        today = library.today()
        for item in rng.sample(cards(library), 4):
            chance, grade = rng.random(), rng.choice(list(Grade))
            if chance < 0.15:
                library.place({item.key: (rng.randrange(5), today + rng.randrange(4))})
            elif chance < 0.2 and item.key % 2:  # on a machine that had seen no answer
                library.answer(item, grade)
                late = Event(item.wording.key, Kind.ANSWER, grade, How.DUE, 0)
                world.wait(days=2)
                with library.transaction():
                    log.append(library.store, library.now(), [late])
                    library.recorder.catch_up([late.key])
            else:
                library.answer(item, grade)
        if step % 10 == 0:
            (world.home / "config.yaml").write_text(f"pace: {rng.choice([0.3, 1.5, 4])}")
            library = opened(world)
            kept = cards(library), statistics(library)
            library.store.state.put("caches", None)
            library = opened(world)
            assert (cards(library), statistics(library)) == kept
