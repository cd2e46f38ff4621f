from datetime import date

import pytest

from leitlab.errors import LeitlabError
from leitlab.study.dates import coming_day

TODAY = date(2027, 1, 2).toordinal()  # a Saturday
IDES = (
    "2027-03-15|2027/3/15|15 March|March 15 2027|March 15th, 2027|15th of march|15. Mar. 2027|"
    "15-Mar-2027|15.03.2027|15.3.|15.03.27|15/03/2027|3/15/2027|15/3| 15\u00a0MARCH "
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "2027-03-15") for typed in IDES.split("|")),
        ("03.04.2027", "2027-04-03"),
        ("4/4/2027", "2027-04-04"),
        ("1st August", "2027-08-01"),
        ("29 Feb", "2028-02-29"),
        ("today", "2027-01-02"),
        ("2 January", "2027-01-02"),
        ("Tomorrow", "2027-01-03"),
        ("fri", "2027-01-08"),
        ("Saturday", "2027-01-09"),
        ("in 2 weeks", "2027-01-16"),
        ("in three weeks", "2027-01-23"),
        ("in a week", "2027-01-09"),
        ("on Friday", "2027-01-08"),
        ("Monday, 15 March", "2027-03-15"),
        ("on Monday 2027-01-25", "2027-01-25"),
    ],
)
def test_a_date_is_read_as_people_type_it(typed, meant):
    assert date.fromordinal(coming_day(typed, TODAY)).isoformat() == meant


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("03/04/2027", "could be 4 March 2027 or 3 April 2027. Write 2027-03-04 or 2027-04-03"),
        ("3-4", "could be"),
        ("Friday 15 March", "15 March 2027 is a Monday"),
        ("2027-01-01", "1 January 2027 has passed"),
        ("28 December", "28 December 2026 has passed"),
        ("30 February", "calendar has no"),
        ("2027-13-01", "calendar has no"),
        ("0000-01-01", "calendar has no"),
        *((typed, "not a date") for typed in ("", "soon", "March", "15", "27-03-15", "9" * 5000)),
    ],
)
def test_a_doubtful_date_gets_a_message_that_names_the_cause(typed, message):
    with pytest.raises(LeitlabError, match=message):
        coming_day(typed, TODAY)
