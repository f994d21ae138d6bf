import pytest

from tests.support.reading import result_of, text_in, warnings_of

TOTAL = "Total 1 200,00 €"


@pytest.mark.parametrize(
    "hiding",
    [
        "hidden",
        'style="display: none"',
        'style="visibility:hidden"',
        'style="opacity:0"',
        'style="font-size:0"',
        'style="color:#FFF"',
        'style="color:navy;background:navy"',
        'style="color:transparent"',
        'style="max-height:0;overflow:hidden"',
        'style="position:absolute;left:-9999px"',
        'style="clip:rect(0,0,0,0)"',
        'style="transform:scale(0)"',
        'style="position:relative;color:white"',
        'class="off" style="display:block"',
        'id="old" class="on"',
    ],
)
def test_hidden_text_is_left_out_with_a_warning(hiding):
    sheet = "#old{display:none} .on{display:block} div.off, x{display:none !important}"
    markup = f"<style>{sheet}</style><p>{TOTAL}<div {hiding}><b>Total 9 900,00 €</b></div>"
    result = result_of(markup.encode())
    assert (result["text"], warnings_of(result)) == (TOTAL, ["hidden-text"])


@pytest.mark.parametrize(
    "markup",
    [
        '<div style="font-size:0"><p style="font-size:14px">{}',
        '<table bgcolor="#123"><tr><td style="color:white">{}',
        '<div style="background:url(a.png);color:white">{}',
        '<html><link rel=stylesheet href=a.css><p class=band style="color:white">{}',
        "<style>@media (max-width:480px){{p{{display:none}}}}</style><p>{}",
        "<style>p{{display:none}} @media (min-width:480px){{p{{display:block}}}}</style><p>{}",
        "<style>p::before,p:hover,!!{{display:none}}</style><p>{}",
        '<div style="position:relative"><img src=a.png><p style="color:white">{}',
        '<p><input value="{}"><input type=hidden value=9>',
        "<p hidden>{0}</p><p>{0}",
        "<p>" + "<font>" * 3000 + "{}",
    ],
    ids=lambda markup: markup[:30],
)
def test_text_that_shows_is_kept(markup):
    result = result_of(markup.format(TOTAL).encode())
    assert (result["text"], warnings_of(result)) == (TOTAL, [])


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<table><tr><td><p>HT<td><p>TVA<tr><td><p>10<td><div>2</div>", "HT\tTVA\n10\t2"),
        ("<p>€ 49<sup>90</sup>, soit 12 m<sup>2</sup>", "€ 49,90, soit 12 m²"),
        ("<p><ol start=4><li>Objet<li hidden>Non<li><p>Prix</ol>", "4. Objet\n\n5. Prix"),
    ],
)
def test_layout(markup, text):
    assert text_in(markup.encode()) == text
