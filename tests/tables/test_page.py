"""The HTML page, in Chromium."""

import shutil

import pandas as pd
import pytest

from plainlogic import LogicClassifier, LogicNetworkClassifier, LogicRegressor
from plainlogic.circuits.page import to_html


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("Chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def tab(browser):
    """A tab that fails the test on a script error or a request for anything but a file."""
    page, faults = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith("file:") or faults.append(request))
    yield page
    page.close()
    assert not faults


def fill(tab, model, row):
    for place in model.circuit.used_columns:
        column = model.circuit.columns[place]
        field, cell = tab.get_by_label(column.name, exact=True), row[column.name]
        if column.kind == "category":
            field.select_option(label="(missing)" if pd.isna(cell) else cell)
        else:
            field.fill("" if pd.isna(cell) else str(cell).removesuffix(" 00:00:00"))


def test_show_writes_a_page_whose_form_agrees_with_predict(tab, run, loans, loan_model, tmp_path):
    loan_model.save(tmp_path / "model.json")
    run("show", tmp_path / "model.json", "--html", tmp_path / "model.html")
    tab.goto((tmp_path / "model.html").as_uri())
    model = loan_model.model_
    assert tab.locator("#diagram .condition").count() == model.n_conditions
    assert tab.locator("#sizes circle").count() == len(model.training.sizes)
    for row in loans[0][:6].to_dict("records"):
        fill(tab, model, row)
        (why,), chance = loan_model.explain(row), loan_model.predict_proba(row)[0, 0]
        assert tab.inner_text("#prediction") == loan_model.predict(row)[0]
        assert tab.inner_text("#details") == f"{why.points} points, {chance:.1%} for default"
        lit = tab.locator("#rules tr.on td:last-child").all_inner_texts()
        assert {*lit, "base"} == {text for text, _ in why.reasons}
        assert tab.locator("#diagram .points.on").count() == len(lit)


@pytest.mark.parametrize("kind", ["classes", "number", "network"])
def test_dates_blanks_and_other_models(tab, mixed, mixed_model, kind):
    x, y = mixed
    model = {
        "classes": lambda: mixed_model,
        "number": lambda: LogicRegressor(6).fit(x, y.map({"a": 1.5, "b": -2, "c": 7.1})),
        "network": lambda: LogicNetworkClassifier(width=32, epochs=10).fit(x, y),
    }[kind]().model_
    tab.set_content(to_html(model))
    for row in x.groupby([y, x["size"].isna()]).head(1).to_dict("records"):
        fill(tab, model, row)
        expected = model.predict(row)[0]
        assert type(expected)(tab.inner_text("#prediction")) == expected


def test_text_from_the_table_stays_text_in_a_notebook(tab):
    markup = "</script><img src=x onerror=alert(1)>\"'$title"
    x = pd.DataFrame({markup: [markup, "plain", "plain"] * 20})
    model = LogicClassifier().fit(x, x[markup])
    tab.set_content(model._repr_mimebundle_()["text/html"])
    frame = tab.frame_locator("iframe")
    frame.get_by_label(markup, exact=True).select_option(label=markup)
    assert frame.locator("#prediction").inner_text() == markup
    assert frame.locator("img").count() == tab.locator("img").count() == 0
