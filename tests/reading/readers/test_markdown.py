import datetime
import random

import pytest

from slda.core.errors import InputError
from slda.core.records import Role
from slda.reading.limits import MAX_MARKDOWN_CHARACTERS

FLOOD = "The Orlen River flooded the lower streets of Tarnwick on Monday after three days of rain."
RESCUE = "Rescue crews moved about 400 residents from the flooded streets to a school on higher ground."
BRIDGE = "The town council closed the Orlen River bridge until engineers can inspect its supports."
ITEM = "Delivery vans must use the east ramp until June"
MARCH_3 = datetime.date(2031, 3, 3)

MARKDOWN = f"""---
title: "Flood report"
date: 2031-03-03
---
# Is the town safe?
The **Orlen River** flooded the [lower streets](https://example.org) of ~~Oswick~~Tarnwick on `Monday`
after three days of rain.[^1] ![A flooded street.](a.png)

<!-- Check this figure. -->

> {RESCUE}

1. {ITEM}

       print("This is code.")

| Street | Depth in metres at the peak of the flood on Monday |
|---|---|
| Mill | {BRIDGE} |

```
This is code too.
```
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_markdown_is_read_as_it_renders(read, prose, newline):
    document = read("a.MD", MARKDOWN.replace("\n", newline))
    assert prose(document) == [FLOOD, RESCUE, ITEM, BRIDGE]
    assert (document.title, document.date) == ("Flood report", MARCH_3)


def test_a_heading_that_opens_markdown_is_its_title(read):
    assert read("a.md", f"# The *flood* {{#top}}\n{FLOOD}").title == "The flood"


@pytest.mark.parametrize(
    "front",
    [
        "---\n# draft\nnote: Keep it quiet.\ntitle: 'Flood: a report' # short\ndate: 2031-03-03\n---",
        "\ufeff\n---  \n\nTitle: >\n  Flood:\n  a report\n\nDate: 2031-03-03 10:00\nseo:\n  title: No\n...",
        "---\nbroken: [\ntitle: Flood: a report\ndate: '2031-03-03'\n" + "note: Quiet.\n" * 999 + "---",
        '---\n{"title": "Flood: a report", "date": "2031-03-03"}\n---',
        "---\ntitle: 'Flood: a report'\ndate: 2031-03-03\nnote: The fence is never closed.",
        '+++\ntitle = "Flood: a report"\ndate = 2031-03-03\n[extra]\ntitle = "No"\n+++',
        '{\n"title": "Flood: a report",\n"date": "2031-03-03",\n"note": "Keep it quiet."\n}',
        "Title: Flood: a report\nDate: 2031-03-03 10:20\nStatus: Keep it quiet.",
        "% Flood: a report\n% Ana Hale\n% 2031-03-03",
    ],
    ids=range(9),
)
def test_front_matter_gives_a_title_and_a_date_and_no_text(read, front):
    document = read("a.md", f"{front}\n\n{FLOOD}\n")
    assert (document.text, document.title, document.date) == (FLOOD, "Flood: a report", MARCH_3)


@pytest.mark.parametrize("front", ["", "title: Flood\nnote: The fence is never closed.\n"])
def test_prose_between_two_rules_is_not_front_matter(read, prose, front):
    assert prose(read("a.md", f"---\n{front}\n{FLOOD}\n\n---\n\n{RESCUE}")) == [FLOOD, RESCUE]


@pytest.mark.parametrize(
    ("source", "seen"),
    [
        ("[[People/Tobin|Tobin]] and [[North Field]] ![[map.png]]", "Tobin and North Field"),
        ("[[1]](https://example.org) x[[3]][y]", "x[[3]][y]"),
        ("==deer **guards**== if a==b and c==d", "deer guards if a==b and c==d"),
        ("a %%private%% b `%%c%%`, 5%% or 6%%", "a b %%c%%, 5%% or 6%%"),
        ("a %%private\n\n- and more%% b", "a b"),
        ("40[^1] and 41[^long-name]", "40 and 41"),
        (r"$`x^2`$ and $\\frac{1}{2}$", "x² and 1/2"),
        ("10^6^ and H~2~O, ~old~ ~5-~10 or 2^10+2^5", "10⁶ and H₂O, ~5-~10 or 2^10+2^5"),
        (r"$E = mc^2$, $\frac{a+b}{2}$ and $10^{-3}\,\mu g$", "E = mc², (a+b)/2 and 10⁻³ μg"),
        (r"$5 or $6, US$7 and $8-$9", "$5 or $6, US$7 and $8-$9"),
        ("<del>40</del>14 <span hidden>secret</span><br>\n10<sup>6</sup>", "14 10⁶"),
        ("the <title> tag", "the <title> tag"),
        ("[this]{.underline} and *that* [one](a){target=_blank}", "this and that one"),
        ("the set [a]{b, c} or `x`{y}", "the set [a]{b, c} or x{y}"),
    ],
)
def test_inline_syntax_reads_as_it_renders(read, source, seen):
    text = read("a.md", f"The note says {source} at its end. ^a1b2c3").text
    assert " ".join(text.split()) == f"The note says {seen} at its end."


def test_blocks_have_their_roles_and_levels(read):
    source = f"""## Plan
- [x] Sandbags
  - [ ] Pumps

> [!warning]- Frost
> {FLOOD}[^a]

!!! note "Roads"
    {RESCUE}

::: aside
{BRIDGE}
:::

$$
x^2
$$

| Street | Metres |
|---|---|
| Mill | 2 |

[^a]: By the gauge.
"""
    document = read("a.md", source)
    assert [(span.role, span.level, document.text[span.start : span.end]) for span in document.outline] == [
        (Role.HEADING, 2, "Plan"),
        (Role.ITEM, 1, "• ☒ Sandbags"),
        (Role.ITEM, 2, "• ☐ Pumps"),
        (Role.CAPTION, 0, "Frost"),
        (Role.PARAGRAPH, 0, FLOOD),
        (Role.CAPTION, 0, "Roads"),
        (Role.PARAGRAPH, 0, RESCUE),
        (Role.PARAGRAPH, 0, BRIDGE),
        (Role.CODE, 0, "x²"),
        (Role.COLUMNS, 0, "Street | Metres"),
        (Role.ROW, 0, "Mill | 2"),
        (Role.NOTE, 0, "By the gauge."),
    ]


@pytest.mark.parametrize("marker", [lambda depth: "  " * depth + "- ", lambda depth: "> " * (depth + 1)])
def test_nothing_is_lost_in_or_after_deep_nesting(read, prose, marker):
    steps = [f"Step {depth} of the inspection is done." for depth in range(90)]
    source = "".join(f"{marker(depth)}{step}\n" for depth, step in enumerate(steps))
    assert prose(read("a.md", f"{source}\n{BRIDGE}")) == [*steps, BRIDGE]


def test_markdown_past_its_limit_is_refused_but_embedded_images_do_not_count(read):
    filler = "a" * (MAX_MARKDOWN_CHARACTERS + 1)
    assert read("a.md", f"{FLOOD} ![](data:image/png;base64,{filler})").text == FLOOD
    with pytest.raises(InputError, match=r"^a\.md has more than the limit of [\d,]+ characters of Markdown"):
        read("a.md", filler)


def test_markdown_that_is_all_brackets_is_refused_before_it_is_parsed(read):
    with pytest.raises(InputError, match=r"^a\.md has more than the limit of 100,000 of the signs \[ \$"):
        read("a.md", "[a" * 500_000)


FORMS = {
    "plain": ["{}"],
    "raised": ["<sup>{}</sup>"],
    "lowered": ["<sub>{}</sub>", "~{}~"],
    "struck": ["~~{}~~", "<del>{}</del>"],
    "hidden": ["%%{}%%", "<!-- {} -->", '<span style="display: none">{}</span>'],
}


def test_random_markdown_reads_as_it_is_seen(read, prose, marked_up):
    rng = random.Random(str(marked_up.seen))
    paragraphs = (
        "".join(rng.choice(FORMS[style]).format(text) for text, style in runs)
        for runs in marked_up.paragraphs
    )
    assert prose(read("a.md", "\n\n".join(paragraphs))) == marked_up.seen


def test_a_task_is_quoted_with_its_box(read, prose):
    tasks = read("a.md", "- [ ] The contract has been signed.\n- [x] The deposit has been paid.")
    assert prose(tasks) == ["☐ The contract has been signed.", "☒ The deposit has been paid."]
