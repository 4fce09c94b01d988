import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plainlogic import InputError, Question, Reasoner
from plainlogic.language.grammar import Choice
from plainlogic.language.model import Reply
from plainlogic.logic.syntax import parse
from plainlogic.reasoning.english.words import FUNCTION_WORDS, split_prose
from plainlogic.reasoning.translation.checks import fault

ODD = "Being a glorp implies being shiny."


@pytest.mark.parametrize(
    ("sentence", "logic", "reason"),
    [
        ("Red cars are fast.", "IF X is a car THEN X is fast", '"Red" is left out'),
        ("Ann is tall.", "Ann is tall AND Ann is rich", '"rich" is not in the sentence'),
        ("No cat barks.", "IF X is a cat THEN X barks", "negation is added or lost"),
        ("If Ann sings, Bo does not dance.", "IF Ann does not sing THEN Bo dances", "negation"),
        ("It costs $2 billion.", "it costs billion $2", "amount is changed"),
        ("If it rains, Bo reads.", "IF Bo reads THEN it rains", "swapped"),
        ("Bo reads only if it rains.", "IF it rains THEN Bo reads", "swapped"),
        ("All cats purr.", "IF X purrs THEN X is a cat", "swapped"),
        ("Ann likes Bo.", "Bo likes Ann", "subject and the object are swapped"),
        ("Some cats purr.", "IF X is a cat THEN X purrs", '"some" is turned into "every"'),
        ("Cats purr.", "cats purr", "general statement"),
        ("Ann sings or Bo dances.", "Ann sings AND Bo dances", '"or" is lost'),
        ("Ann sings and Bo dances.", "Ann sings OR Bo dances", '"or" is added'),
        ("Bo reads unless it rains.", "IF it rains THEN Bo reads", "only one way"),
        (
            "Bo left after the bell rang.",
            "IF the bell rang THEN Bo left",
            "turned into a condition",
        ),
        ("Some cats purr.", "(SOME X is a cat) AND X purrs", "both some and every"),
    ],
)
def test_checks_catch(sentence, logic, reason):
    assert reason in fault(parse(logic), split_prose(sentence))


@pytest.mark.parametrize(
    ("sentence", "logic"),
    [
        ("No cat barks.", "NO X is a cat AND X barks"),
        ("Bo reads only if it rains.", "IF Bo reads THEN it rains"),
        ("The book was written by Ann.", "Ann wrote the book"),
        (ODD, "IF X is a glorp THEN X is shiny"),
    ],
)
def test_checks_accept(sentence, logic):
    assert fault(parse(logic), split_prose(sentence)) is None


def test_a_failed_check_leads_to_another_form(scripted):
    tries = iter(["X is shiny", "IF X is a glorp THEN X is shiny"])
    model = scripted({ODD: lambda _: Reply(next(tries))})
    answer = Reasoner(model, cache=False).ask("Is Mo shiny?", context=f"{ODD} Mo is a glorp.")
    assert answer.verdict == "yes"


def test_a_sentence_is_never_dropped_silently(reasoner):
    bearing = reasoner.ask("Is Mo shiny?", context=f"{ODD} Mo is a glorp.")
    assert bearing.verdict == "failed"
    assert ODD in bearing.reason
    aside = reasoner.ask("Is Ann a vet?", context=f"{ODD} Ann is a vet.")
    assert (aside.verdict, [lost.text for lost in aside.untranslated]) == ("yes", [ODD])


def test_the_model_can_veto_a_reading(scripted):
    def reply(request):
        if isinstance(request.grammar, Choice):
            return Reply(request.grammar.parts[0], log_likelihood=-50)
        return Reply("NO X is a cat AND X barks", log_likelihood=-1)

    reasoner = Reasoner(scripted({"No cat barks.": reply}), cache=False)
    answer = reasoner.ask("Does Tom bark?", context="No cat barks. Tom is a cat.")
    assert (answer.verdict, answer.premises[0].logic) == ("no", "NO X is a cat AND X barks")


def test_readings_that_disagree_give_no_verdict(reasoner):
    rule = "If Ann sings and Bo dances or Cy drums, the party is loud. Cy drums."
    torn = reasoner.ask("Is the party loud?", context=rule)
    assert (torn.verdict, torn.proof) == ("unknown", ())
    assert "The verdict depends on it" in torn.missing[0]
    assert reasoner.ask("Is the party loud?", context=f"{rule} Ann sings.").verdict == "yes"


def test_a_pronoun_that_fits_two_people_settles_nothing(reasoner):
    answer = reasoner.ask("Is Tom tall?", context="Tom met Bob. He is tall.")
    assert (answer.verdict, answer.premises[1].readings) == (
        "unknown",
        ("Tom is tall", "Bob is tall"),
    )


WORDS = [*sorted(FUNCTION_WORDS), *',():;"?', "5", "$3", "1999", "more", "first", "taller", "X"]
COMMON = ["and", "or", "if", "is", "a", "the", "Ann", "cats", "who", "not", "either", "runs"]
word_salad = st.lists(st.sampled_from(WORDS) | st.sampled_from(COMMON), min_size=1, max_size=12)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(word_salad.map(" ".join) | st.text(min_size=1), word_salad.map(" ".join))
def test_any_words_give_an_answer_that_accounts_for_each_sentence(reasoner, context, question):
    try:
        sentences = Question(question, context).problem().premises
    except InputError:
        return
    answer = reasoner.ask(question, context=context)
    read = [premise.text for premise in answer.premises if premise.logic]
    lost = [sentence.text for sentence in answer.untranslated]
    assert all(sentence.text in read + lost for sentence in sentences)
