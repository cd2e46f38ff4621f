import random
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal

import pytest

from leitlab.marking.problem import Finding, Mistake, Problem, Verdict
from leitlab.marking.typed_numbers import Unclear
from leitlab.marking.verdicts import answer_text, judge, prompt

F1 = 2 * (2 / 3) * (5 / 6) / (2 / 3 + 5 / 6)


def mark(answer, typed, question="?", **fields):
    return judge(Problem("own", question, answer, **fields), typed)


def cases(table):
    return [(answer, typed) for answer, texts in table for typed in texts.split(" | ")]


RIGHT = [
    (0.75, ".75 | 3/4 | 75% | 0,75 | 75 % | 0,750 | ,75 | ¾ | ０.７５ | 7.5e-1 | +0.75 | 0.75."),
    (0.75, "6/(6+2) | 6÷8 | 1−0,25 | 3x0.25 | 3(0.25) | 50%+25% | 6/8 = 0.75 | =06/08 | ≈0.75"),
    (2 / 3, "0.67 | 2/3 | 67% | 0.667 | 66,7% | 0.6666666666666666666666667"),
    (0.6667, "0.67 | 2/3 | 67%"),
    (0.125, "0.12 | 0.13 | 12.5% | 12% | 13% | 2^-3"),
    (-0.5, "-0.5 | −0.5 | – ,5 | -1/2"),
    (0.504, "0.50 | 50%"),
    (0.0, "0 | 0.00 | -0 | 0.1+0.2-0.3"),
    (1.6e-19, "1.6e-19 | 1.6×10^-19 | 1.6×10⁻¹⁹"),
    (6.02e23, "6,02 × 10²³"),
    (r"$\ce{H2O}$", "H2O | H₂O"),
    ("氧气。", "氧气"),
    (F1, "2*0.67*0.83/(0.67+0.83) | 2*.667*.833/1.5 | 2*67%*83%/(67%+83%)"),
    (0.970950594, "-0.4*log2(0.4)-0.6*log2(0.6) | max(0.97,0.5)"),
    (1234567.5, "1,234,567.5 | 1.234.567,5 | 1 234 567,5 | 1234568 | 1.23e6 | 1230000"),
    (1200, "1200 | 1\N{NARROW NO-BREAK SPACE}200 | 1200.0 | 2*600"),
    ((3, 1, 0, 4), "3 1 0 4 | 3,1,0,4 | [[3, 1], [0, 4]] | 3 1; 0 4"),
    ("true positive", "True  Positive | true\N{NO-BREAK SPACE}positive | TRUE POSITIVE."),
    ("TP/(TP+FP)", "TP / (TP + FP)"),
    ("1 - specificity", "1−specificity"),
    ("**café**", "cafe\N{COMBINING ACUTE ACCENT} | **CAFÉ**"),
    ("0.75", ".75 | 3/4 | 75% | 0,75"),
    ("3/4", "0.75 | 3 / 4 | ¾"),
    (r"$\frac{3}{4}$", "3/4"),
    ("120/80", "120 / 80"),
    (".05", "0.05"),
    (str(2**64), f"{2**64} | {2**64:,}"),
    (r"$6.02 \times 10^{23}$", "6.02e23 | 6.02*10^23 | 6,02 x 10²³"),
    ("Paris", "paris | PARIS"),
    ("No", "no"),
    ("el perro", "El perro"),
    ("A leaf", "a leaf | A LEAF"),
    ("A one-way test", "a one-way test"),
    ("5 km", "5km | 5.0 km"),
    ("3.5 kg", "3,5kg"),
    ("Sí", "sí"),
    ("He says it's so", "he says It's so"),
    (r"$\ce{Na+}$", "Na+ | Na^+"),
    (r"$\ce{SO4^2-}$", "SO4^2-"),
    ("$x^2$", "x^2 | x² | x^{2} | x^(2) | $x^2$"),
    (r"$F = m \mathbf a \sim \mathbb R$", "F = ma ~ R | F = m*a ~ R"),
    (r"$\vec v$", r"\vec v | vec v"),
    (r"$-\sin x \cos x$", "-sin(x)cos(x) | -sin(x)*cos(x)"),
    (r"$2\frac{1}{2}$", "2 1/2"),
    ("go", "Go"),
    ("2½", "2 1/2"),
    (r"$\Delta x$", "Delta x"),
    (2 / 3, "p = 4/6 = 0.667 | 1/3*2 ≈ 67%"),
    ("4 July", "4 july"),
    ("2,3", "2,3"),
    ("2.5 kg", "2.50 kg"),
    ("$x^{n+1} + y_i$", "x^(n+1)+y_i"),
    (r"$\pi r^2$", r"pi*r^2 | pi r^2 | π r^2 | πr² | \pi r^2"),
    (r"$a \le \sqrt{b}$", "a <= sqrt(b)"),
    (r"$\frac{s}{\sqrt{n}}$", "s/√n"),
    (r"$\sqrt{2.5}$ metres", "sqrt(2.5) metres"),
    ("Use `ls -R`.", "use ls  -R"),
    ("`git add .`", "git add ."),
    ("rm -rf /tmp", "rm  -rf  /tmp"),
    ("x = -b / (2a)", "x=-b/(2a)"),
    ("From -1 to +1.", "from −1 to +1"),
    ("Use C++", "use C++."),
    ("photo\N{SOFT HYPHEN}synthesis\N{ZERO WIDTH SPACE}", "photosynthesis"),
    (15.298, "15.3 | 15.30 | 15.2+1.96*0.5/10 | 15.2+0.098"),
    (1388.89, "1390 | 1389 | 1388.9 | 1.39e3 | 1.39×10^3"),
    (15.0, "15"),
    (500.0, "1/2*10^3"),
    ("75%", "0.75"),
    ("1,000", "1,000 | 1000"),
]
WRONG = [
    (0.001, "0 | 0.00 | 0%"),
    (0.5, "-0.5 | 50 | 0.51"),
    (2 / 3, "0.7 | 0.66 | 0.670 | 1 | 67/100 | 0.5+0.2"),
    (0.754, "3/4"),
    (9.0, "0.11/(0.51-0.50)"),
    (1.6e-19, "0 | 1.7e-19"),
    (1234, "1200 | 1.2e3 | 1234.4"),
    (10**14, "100000000000001 | 100000000000000.4"),
    ((3, 1, 0, 4), "3 0 1 4"),
    ("TP/(TP+FP)", "TP/(TP+FN) | TP/(TP-FP) | TP/TP+FP"),
    ("10²", "102"),
    (r"$2\frac{1}{2}$", "21/2 | 2*1/2"),
    ("$f * g$", "fg"),
    (r"$\log_2 8$", "log 28"),
    (r"$\sin x^2$", "sin(x)^2"),
    ("true positive", "false positive | 3"),
    ("$x^{n+1}$", "x^n+1"),
    ("$x^2$", "x2 | x^3 | y^2"),
    ("1.5 km", "15 km | 1.5 m | -1.5 km"),
    ("TPR", "FPR"),
    ("rm -rf /tmp", "rm-rf/tmp"),
    ("leaf", "root | lease it | ."),
    ("12.75", "13 | 12.8"),
    ("9.81", "10"),
    ("3.11", "3.1"),
    ("0.6667", "0.67 | 67%"),
    ("120/80", "150/100 | 1.5 | 3/2"),
    ("`1.0`", "1"),
    (str(2**64), f"{2**64 - 1} | 1.8446744073709552e19"),
    (str(3**90), f"{3**90 - 1}"),
    (15.298, "15.2 | 20"),
    (1388.89, "1380 | 1000 | 1390.0"),
    (0.96, "1"),
    ("0.001", "0 | 0.00 | 0.0014"),
    ("0.5", "-0.5 | 0.54"),
    ("0.75", "0.76 | 0.8"),
    ("1945", "1944.6 | 1.9e3"),
    ("007", "7"),
    ("2024-01-05", "2018"),
]
NEARLY = [
    ("Co", "CO | co"),
    ("5 Mg daily", "5 mg daily"),
    ("Δx", "δx"),
    ("Henry VIII", "henry viii"),
    ("MW", "mW | mw"),
    ("Aa", "aa | AA"),
    ("Aa genotype", "aa genotype"),
    ("A allele", "a allele"),
    ("a allele", "A allele"),
    ("the A gene", "the a gene"),
    ("aabb", "Aabb | AABB"),
    ("5 Mbps", "5 MBps"),
    ("No", "NO"),
    ("`ls -R`", "ls -r | ls-R | ls - R"),
    ("`True`", "true"),
    ("$xyz$", "XYZ"),
    ("Maße", "Masse | MASSE"),
    ("`git add .`", "git add | git add."),
    ("git add .", "git add"),
    ("rm -rf /tmp", "rm -rf / tmp | rm - rf /tmp | rm -rf/tmp"),
    ("rm -rf /tmp/x", "rm -rf /tmp /x"),
    ("/usr/bin", "/ usr/bin"),
    ("cd ..", "cd.. | cd . ."),
    ("cd /", "cd/"),
    ("cp a/ b", "cp a/b"),
    ("cp . b", "cp .b"),
    ("git checkout -- file", "git checkout --file"),
    ("i++ + j", "i + ++j"),
    ("div .a", "div.a"),
    ("3 -2", "3-2"),
    ("git add", "git add ."),
    ("leaf", "leaves | leafs | laef | lef"),
    ("niña", "nina | nińa"),
    ("necessary", "neccesary"),
    ("true positive", "truepositive | true-positive | true postive"),
    ("¿Qué tal?", "que tal"),
    ("3/4", "6/8"),
    ("3.10", "3.1 | 3.100"),
    ("3.1", "3.10"),
    ("2,3", "2.3"),
    ("1 Mbit", "1 mbit"),
    ("5 Cal", "5 cal"),
    ("Mpc", "mpc"),
    (r"$\Delta x$", "delta x"),
    (2 / 3, "1/3 = 0.667"),
    ("Bxe4", "bxe4"),
    ("vii", "VII"),
    (r"$\vec v$", "v"),
    ("$1,000", "$1000"),
    ("Ca²⁺", "Ca2+"),
    ("œuf", "oeuf"),
    ("3.14", "3.1416"),
    ("0.6667", "2/3 | 0.66667"),
    ("40%", "40"),
    (15.298, "15"),
    (1388.89, "1400 | 1.4e3"),
    (0.96, "1.0"),
    (0.421, "0.97-0.55-0.01*0.9"),
]
UNCLEAR = [
    ("56", "7 x 8 | 50+6 | 7*8 = 56"),
    ("5", "x>=5 | x<5 | x≥5"),
    (5.0, "x>=5 | x<=5 | x!=5 | 12%7"),
    (0.75, " | abc | 1,000 | 1/0 | 9**9**9 | 1e999 | nan | inf | 3 4 | 1 1/2 | 1½ | 1.2.3 | ("),
    (0.75, f"{'9' * 5000} | {'(' * 99}1 | __import__('os') | 1 < 2 | 0.75 = | N0 | %"),
    (2.0, "4 ,5 | 400%.5 | 0.002 1000 | 0.02 100 | 0.000.002"),
    ("0.75", " | abc | 1,000"),
    ((3, 1, 0, 4), "3 1 0 | 3 1 0 four | TP=3 FP=0 FN=1 TN=4"),
    ("leaf", " "),
]


@pytest.mark.parametrize(("answer", "typed"), cases(RIGHT))
def test_a_right_answer_is_right_however_it_is_typed(answer, typed):
    assert mark(answer, typed).right


@pytest.mark.parametrize(("answer", "typed"), cases(WRONG))
def test_another_thing_is_wrong(answer, typed):
    assert mark(answer, typed).verdict is Verdict.WRONG


@pytest.mark.parametrize(("answer", "typed"), cases(NEARLY))
def test_what_may_be_a_slip_or_may_mean_something_else_is_nearly_right(answer, typed):
    finding = mark(answer, typed)
    assert finding.verdict is Verdict.NEARLY
    assert any(stretch.differs for stretch in finding.difference)


def test_ignoring_accents_forgives_nothing_else():
    pairs = [("niña", "Nina"), ("nina", "niña"), ("niña", "nino"), ("が", "か"), ("a ≠ b", "a = b")]
    marks = [mark(answer, typed, ignore_accents=True).right for answer, typed in pairs]
    assert marks == [True, True, False, False, False]


def test_the_difference_is_from_the_nearest_wording_and_skips_what_does_not_count():
    assert mark("leaf", "Leaves").diagnosis == "Change “ves” to “f”."
    assert mark("colour", "colr", accept=("color",)).diagnosis == "Add “o”."
    assert mark("canción", "cancions", ignore_accents=True).diagnosis == "Drop “s”."


@pytest.mark.parametrize(
    ("question", "answer", "typed"),
    [
        ("Write 3/4 as a decimal.", "0.75", "3/4"),
        ("0.75 = ?", "3/4", ".75"),
        ("2×10³?", "2000", "2e3"),
    ],
)
def test_the_number_in_the_question_is_no_answer_to_it(question, answer, typed):
    assert not mark(answer, typed, question).right
    assert mark(answer, typed).right


@pytest.mark.parametrize(
    "told",
    [
        {"question": "n = 50 and p = 0.02. Variance?"},
        {"question": "2% of 50 fail. Variance?"},
        {"given": {"n": 50, "p": [0.02]}},
        {"constants": (0.02,)},
    ],
)
def test_numbers_that_were_given_earn_no_slack(told):
    assert mark(0.98, "50*0.02", **told).verdict is Verdict.WRONG
    assert mark(0.98, "50*0.02*(1-0.02)", **told).right


def test_a_given_number_typed_back_is_no_rounding_of_the_answer():
    assert mark(100.2, "100", given={"a": 100}).verdict is Verdict.NEARLY
    assert mark(100.0, "100", given={"a": 100}).right


def test_a_number_that_the_question_calls_rough_is_not_exact():
    assert mark(2 / 3, "0.3333*2", "The gain is about 0.3333.").right
    assert not mark(2 / 3, "0.3333*2", "The gain is 0.3333.").right


@pytest.mark.parametrize(("answer", "typed"), cases(UNCLEAR), ids=lambda value: str(value)[:20])
def test_what_cannot_be_read_is_asked_again(answer, typed):
    with pytest.raises(Unclear):
        mark(answer, typed)


def test_just_the_roundings_that_decimal_gives_are_right():
    rng = random.Random(0)
    for _ in range(2000):
        true = Decimal(rng.randrange(10_000, 100_000)).scaleb(rng.randint(-9, -5))
        unit = Decimal(1).scaleb(true.adjusted() - rng.randint(1, 3))
        ways = {true.quantize(unit, way) for way in (ROUND_HALF_UP, ROUND_HALF_DOWN)}
        assert all(mark(float(true), f"{way:f}").right for way in ways)
        for beside in (max(ways) + unit, min(ways) - unit):
            assert not mark(float(true), f"{beside:f}").right


def test_any_words_are_marked_and_near_ones_always_show_a_difference():
    rng = random.Random(0)
    pieces = [*"aAéß.,-^_²$`* 12", "leaf", "Leaf", "LEAF", "la", "İ", "\N{COMBINING TILDE}"]
    near = 0
    for _ in range(3500):
        parts = rng.choices(pieces, k=rng.randint(1, 5))
        answer = f"x {''.join(parts)}".strip()
        assert mark(answer, answer).right, answer
        parts[rng.randrange(len(parts))] = rng.choice(pieces)
        finding = mark(answer, f"x {''.join(parts)}", ignore_accents=rng.random() < 0.3)
        if finding.verdict is Verdict.NEARLY:
            assert any(stretch.differs for stretch in finding.difference), (answer, parts)
            near += 1
    assert near > 100


def test_any_line_is_marked_or_asked_again():
    rng = random.Random(0)
    pieces = [*"0123456789.,,%%()+-*/^ex =²½٣\x00", "log2(", "1e-999", "e999", "000"]
    marked = 0
    for _ in range(4000):
        typed = "".join(rng.choices(pieces, k=rng.randint(1, 7)))
        try:
            marked += not mark(rng.choice([0.123456, 765, "0.3217", (1, 2)]), typed).right
        except Unclear:
            continue
    assert marked > 200


@pytest.mark.parametrize("typed", ["0.60", "60%", "6/(6+4)"])
def test_a_usual_mistake_is_named(typed):
    finding = mark(0.75, typed, mistakes=(Mistake(0.6, "is the recall."),))
    assert finding == Finding(Verdict.WRONG, f"{typed} is the recall.")


def test_a_rough_calculation_that_lands_on_a_mistake_is_that_mistake():
    assert mark(0.416, "0.97-0.55").right
    assert not mark(0.416, "0.97-0.55", mistakes=(Mistake(0.421, "is off."),)).right


def test_near_misses_say_what_is_missing():
    assert "two significant digits" in mark(2 / 3, "0.7").diagnosis
    assert "three significant digits" in mark(15.298, "15").diagnosis
    assert "% sign" in mark(2 / 3, "67").diagnosis
    assert "2 of the 4" in mark((3, 1, 0, 4), "3 0 1 4").diagnosis


def test_a_percent_sign_is_a_unit_where_the_question_asks_for_percent():
    for question in (
        "What **percent** passed?",
        r"Yield, in $\%$?",
        "What is the percentage rise?",
    ):
        for answer, right, wrong in [
            ("150%", "150 | 150%", "1.5% | 1.5"),
            ("0.5", "0.5% | 0.5", "50%"),
            (0.5, "0.5% | 1/200*100%", "50%"),
        ]:
            assert all(mark(answer, typed, question).right for typed in right.split(" | "))
            for typed in wrong.split(" | "):
                assert mark(answer, typed, question).verdict is Verdict.WRONG
            assert "in percent" in prompt(Problem("own", question, answer))
    assert mark(0.75, "75%", "What is the 90th percentile?").right
    assert not mark(75.0, "75%", "How fast?").right
    assert not mark(0.75, "0.75%", "10% are ill. What is the recall?").right


@pytest.mark.parametrize(
    ("question", "answer", "typed"),
    [("What is 10% of 50?", 5.0, "5%"), ("Wie viel Prozent?", "0.5", "50%")],
)
def test_a_percent_sign_that_could_mean_either_is_asked_again(question, answer, typed):
    with pytest.raises(Unclear):
        mark(answer, typed, question)


def test_words_and_numbers_can_both_be_accepted():
    marks = [mark("eight", typed, accept=("8",)).right for typed in ("Eight", "8.0", "ate", "9")]
    assert marks == [True, True, False, False]


@pytest.mark.parametrize(
    ("choices", "right", "unclear"),
    [
        (("Recall", "a *rate*", "F1"), "b | B) | 2 | A RATE", "d | 4 | rate"),
        (("2", "3", "1"), "b | 3 | 3.0 | #2", "4"),
        (("0.25", "0.5", "0.75"), "b | .50 | 50%", "2"),
        (("2 leaves", "8 leaves"), "b | 8 leaves", "2"),
        (("Split B", "Split A"), "2 | a | split a", "c"),
        (("2", "a"), "a | #2", "b | 1"),
        (("Co", "CO"), "CO | b", "co"),
        (("54", "56"), "56", "7*8"),
        (("AUC", "F1"), "f1", "f2"),
    ],
)
def test_a_choice_is_named_by_its_label_or_text_and_never_guessed(choices, right, unclear):
    assert not mark(choices[1], choices[0], choices=choices).right
    for typed in right.split(" | "):
        assert mark(choices[1], typed, choices=choices).right, typed
    for typed in unclear.split(" | "):
        with pytest.raises(Unclear):
            mark(choices[1], typed, choices=choices)


@pytest.mark.parametrize("answer", [0.50002, 0.1 + 0.2, 999.97, 12345.678912, 2e20 / 3, -1 / 3e9])
def test_the_answer_that_is_shown_would_be_marked_right(answer):
    assert mark(answer, answer_text(answer)).right


def test_the_prompt_states_the_rule():
    assert "as precise as 12.3 or 0.38" in prompt(Problem("own", "?", 0.5))
    assert "no rounding or calculation" in prompt(Problem("typed", "?", "0.5"))
    assert "exact" in prompt(Problem("own", "?", 5))
