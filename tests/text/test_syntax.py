import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plainlogic import InputError
from plainlogic.logic.statements import And, Clause, Count, Every, If, Iff, Not, Or, Some, Variable
from plainlogic.logic.syntax import KEYWORDS, parse, write

seeded = settings(max_examples=300, derandomize=True, deadline=None, database=None)
X = Variable("X")
clauses = st.sampled_from(["X is red", "Ann (a vet) owns X", 'X is "A OR B"', "it rains"]).map(
    Clause
)


def compounds(inner):
    def several(unlike):
        return st.lists(
            inner.filter(lambda s: not isinstance(s, unlike)), min_size=2, max_size=3
        ).map(tuple)

    return st.one_of(
        st.builds(Not, inner),
        st.builds(And, several(And)),
        st.builds(Or, several(Or)),
        st.builds(Count, st.integers(0, 1), st.just(1), several(())),
        st.builds(If, inner, inner),
        st.builds(Iff, inner, inner),
        st.builds(Every, st.just(X), inner),
        several(And).map(lambda parts: Some(X, And((Clause("X is red"), *parts)))),
    )


@seeded
@given(st.recursive(clauses, compounds, max_leaves=6))
def test_what_is_written_reads_back(statement):
    assert parse(write(statement)) == statement


@seeded
@given(st.lists(st.sampled_from([*KEYWORDS, "(", ")", '"', "X", "2", "Ann sings"])).map(" ".join))
def test_any_text_parses_or_gives_a_clear_error(text):
    try:
        statement = parse(text)
    except InputError as error:
        assert str(error).startswith("Expected")
    else:
        assert write(statement)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("IF it rains", "Expected THEN at the end"),
        ("a AND b OR c", "brackets that say how AND and OR are grouped but found 'OR' at column 9"),
        ("SOME dogs bark", "Expected X, Y or Z"),
        ("(" * 100 + "a" + ")" * 100, "levels of nesting"),
    ],
)
def test_errors_say_what_and_where(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)
