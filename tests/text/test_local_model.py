"""The smallest real model, through transformers and llguidance."""

import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from plainlogic import ModelError, Reasoner
from plainlogic.language.grammar import Characters, Repeat, choice
from plainlogic.language.local import LocalModel
from plainlogic.language.local.decoding import Decoder
from plainlogic.language.local.weights import load
from plainlogic.language.model import Prompt, Request
from plainlogic.logic.syntax import parse
from plainlogic.reasoning.english.words import split, split_prose
from plainlogic.reasoning.examples import load_prompt
from plainlogic.reasoning.translation import grammars

COPY = Prompt("Say it again.", "Text", "Again", (("The sun is hot.", "The sun is hot."),))
LINE = Repeat(Characters(r"^\n"), 1)
APPENDIX_D = (
    "Sam has a cow. If Sam owns a cow, Sam is a farmer. "
    "If Sam owns more than five cows, then he is rich."
)


@pytest.fixture(scope="module")
def plain(small_model):
    network = AutoModelForCausalLM.from_pretrained(small_model.source, dtype=torch.float32)
    return network, AutoTokenizer.from_pretrained(small_model.source)


def test_packed_decoding_writes_what_plain_generate_writes(plain):
    network, tokenizer = plain
    texts = [
        "A cat sat.",
        "The old red bridge is far wider than the new road.",
        "Is it one or two?",
    ]
    replies = Decoder(network, tokenizer).write([Request(COPY, text, LINE, 30) for text in texts])
    for text, reply in zip(texts, replies, strict=True):
        tokens = torch.tensor(
            [tokenizer.encode(COPY.opening()) + tokenizer.encode(COPY.turn(text))]
        )
        written = network.generate(tokens, max_new_tokens=20, do_sample=False)[0, tokens.shape[1] :]
        assert reply.text == tokenizer.decode(written).splitlines()[0].strip()


def test_the_fast_number_format_stays_close_to_float32(plain, small_model):
    exact, tokenizer = plain
    fast, _ = load(small_model.source)
    tokens = torch.tensor([tokenizer.encode(load_prompt("translation").opening())[:200]])
    with torch.inference_mode():
        expected = exact(tokens).logits[0].log_softmax(-1)
        found = fast(tokens.to(fast.device)).logits[0].float().cpu().log_softmax(-1)
    assert (expected.exp() * (expected - found)).sum(-1).mean() < 0.1


def test_the_grammar_overrules_the_model(small_model):
    forced, cut = small_model.write(
        [Request(COPY, "A cat sat.", choice("zéro ☃", "qux")), Request(COPY, "A cat sat.", LINE, 2)]
    )
    assert forced.text in ("zéro ☃", "qux")
    assert forced.log_likelihood < -10
    assert (forced.complete, cut.complete) == (True, False)


@pytest.mark.parametrize("form", grammars.FORMS)
def test_free_writing_parses_and_invents_no_word(small_model, form):
    sentence = "Nobody with a permit pays, unless they park overnight."
    words = split_prose(sentence)
    grammar = grammars.any_statement(words, (), form)
    (reply,) = small_model.write([Request(load_prompt("translation"), sentence, grammar, 80)])
    assert reply.complete
    parse(reply.text)
    long_words = {word for word in split(reply.text) if word.islower() and len(word) > 4}
    assert {word[:3] for word in long_words} <= {word[:3] for word in (*words, "cannot", "paid")}


def test_the_three_sentences_of_the_papers_appendix_d(small_model):
    reasoner = Reasoner(small_model)
    farmer = reasoner.ask("Is Sam a farmer?", context=APPENDIX_D)
    assert (farmer.verdict, farmer.untranslated) == ("yes", ())
    assert reasoner.ask("Is Sam rich?", context=APPENDIX_D).verdict == "unknown"
    assert reasoner.ask("Is Sam rich?", context=f"{APPENDIX_D} Sam has 6 cows.").verdict == "yes"


def test_without_context_every_premise_is_marked_as_the_models(small_model):
    answer = Reasoner(small_model).ask("Is ice colder than steam?")
    assert answer.verdict in ("yes", "no")
    assert {premise.origin for premise in answer.premises} & {"model", "opinion"}
    assert "user" not in {premise.origin for premise in answer.premises}


def test_a_folder_without_a_model_is_one_line(tmp_path):
    with pytest.raises(ModelError, match=r"^Cannot load the model [^\n]*$"):
        LocalModel(tmp_path).write([Request(COPY, "A cat sat.", LINE)])
