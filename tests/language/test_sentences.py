import textwrap

import pytest

from slda.core.records import Document, Mark
from slda.language.languages import count_words
from slda.language.sentences import locate, split_sentences

FLOOD = "The Orlen River flooded the lower streets of Tarnwick on Monday after three days of rain."
RESCUE = "Rescue crews moved about 400 residents from the flooded streets to a school on higher ground."
BRIDGE = "The town council closed the Orlen River bridge until engineers can inspect its supports."
BODY = [FLOOD, RESCUE, BRIDGE]


def split(text, language="en"):
    return split_sentences(Document("a", text), language)


def texts(text, language="en"):
    return [sentence.text for sentence in split(text, language)]


def prose(text):
    return [sentence.text for sentence in split(text) if sentence.is_prose]


@pytest.mark.parametrize(
    "marked",
    [
        "Dr. Velmor told the U.S. delegation that traffic rose 3.7 percent by Jan. 4.| It fell later.",
        "Ms. Okoro met Prof. K. R. Tolland at berth No. 5.| Supt. Hale did not come.",
        "The ferry was built by Brindle Marine Inc.| The board will vote next month.",
        "It leaves at 6.30 a.m. Monday and docks at 2 p.m. EST.| It rests at 9 p.m.| Crews then clean it.",
        "Sen. Hale, R-Ariz. said no.| Nobody argued.",
        "He lives in the U.S.| The U.S. Army employs him.",
        "Yahoo! Inc. rose by $2.45 million, e.g. in fees.| See Fig. 3 and Lee et al. (2010).",
        "It is in section 586(b).| It covers boats (ferries, tugs, etc.).| In law it is new.",
        "It rose in 1998.[1]| It fell in 1999.[2][3]| Nobody knows why.",
        "Wait... what happened?| The set x1, . . . , xn is finite.",
        '"It is bad. We must go," the mayor said.| "Why?" Smith asked.| "When?" she asked.',
        "``It is bad. We must go,'' he said.| ``Now.''| They went.",
        "He said: “Go. Now.”| They went (she stayed. He did not) at noon.",
        "'We won. We are glad,' she said.| The players' bus left.| The fans' bus stayed.",
        'A 12" pipe burst on Monday.| Crews came at noon.| "It is bad," the mayor said.',
        '"The water rose fast.| Nobody was hurt.',
        "The pump (an old one failed.| Crews came.| They fixed it.",
        "THE RIVER ROSE.| DR. SMITH SAID THE U.S. WILL HELP.| MR. HALE LEFT.",
        "the room was clean.| the staff were kind!| would i stay again?| yes.",
        "OK .| I see .| We 're on , so check the mike .",
        "We won! 🎉🎉| The party starts at six 😀| We hope to see you.",
        "It rained for three days.|Rescue crews came to Tarnwick.|A school took them in.",
        'He said "go home."|Nobody went.',
        "Report it at floodhelp.example.org or at example.org/Help.Html today.| We use ASP.NET and Node.js.",
        "The price is fifty euros.| (bsc)",
        "It will cost approx. 40,000.| 12 firms bid.",
        "THE RIVER ROSE - IT WAS THE WORST IN YEARS.| CREWS CAME.",
        "Would ride again 🚢|\nTerrible coffee though 😬|\nStaff were kind.",
    ],
)
def test_english_sentences_end_at_the_bars(marked):
    assert texts(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("de", "Sie wird am 14. Oktober eröffnet und kostet ca. 12 Mio. Euro.| Es fahren z. B. Busse."),
        ("de", "Sie sagte: »Es war zu schmal.«| Er meinte: „Es dauert. Zu lange.“| Die Fähre fährt."),
        ("de", "Der 2. Bürgermeister kam im Jahr 2031.| Dann regnete es."),
        ("zh", "地铁票价|\n交通局表示地铁票价在两年内保持不变。"),
        ("fr", "Il a dit : « Oui. Non. »| Puis M. Dupont est parti !| « Bien », dit-elle."),
        ("es", "El Sr. Gómez llegó ayer.| ¿Por qué tardó?| ¡Nadie lo sabe!"),
        ("pt", "O Sr. Silva mora na av. Paulista.| Ele saiu às 10h."),
        ("ru", "Река вышла из берегов в 2031 г. и затопила город.| Мост закрыт."),
        ("zh", "线路全长23.5公里，共设十八座车站。|他说：“好。我们走。”|票价会上涨吗？|不会。"),
        ("ja", "「行く。」と言った。|川が氾濫した。"),
        ("hi", "नदी में बाढ़ आई।| पुल बंद है।"),
    ],
)
def test_other_languages_end_at_the_bars(language, marked):
    assert texts(marked.replace("|", ""), language) == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        (
            "en",
            "It was dismissed under Fed. R. Civ. P. 12(b)(6) because no duty was owed.| In Orvane v. "
            "Pellick Freight Co., 512 F.3d 204, 209 (9th Cir. 2008), the court agreed.",
        ),
        ("en", "It relies on 49 U.S.C. § 14706 and on Cal. Civ. Code § 2194 to recover.| We reverse."),
        (
            "en",
            "He followed Quillon v. Vesk Mut. Ins. Co., 88 F. Supp. 2d 310 (S.D.N.Y. 2000), which "
            "differs.| We affirm.",
        ),
        (
            "en",
            "See Hale v. Orlen Cnty. Bd. of Educ., 134 S. Ct. 2120, 189 L. Ed. 2d 37 (2014).| Fed. R. "
            "Evid. 702 applies.",
        ),
        (
            "en",
            "Under Tex. Bus. & Com. Code Ann. § 17.46 and N.Y. Gen. Oblig. Law § 5-701, it fails.| Id. at"
            " 12.| Nothing follows.",
        ),
        (
            "en",
            "Orlen Nat'l Transp. Corp. v. Vesk Mfg. Co., 45 Cal. App. 4th 12, cites 29 C.F.R. pt. 1910 "
            "and Pub. L. No. 104-191, 110 Stat. 1936.| It stands.",
        ),
        (
            "en",
            "U.S. Const. amend. XIV and U.S. Const. art. III, cl. 2 apply, as 90 Harv. L. Rev. 489 says.|"
            " Cf. Hale v. Vesk, 3 So. 2d 1.| So it is.",
        ),
        (
            "en",
            "H.R. Rep. No. 95-595 and 42 Fed. Reg. 1234 agree with Mass. Gen. Laws ch. 93A and Fla. Stat."
            " Ann. § 768.28.| Both bind.",
        ),
        (
            "en",
            "It rose.³| It fell.³,⁴| It held.^(a)| It sank.12| It rose.4,5| It fell.7–9| It held.[a]| It "
            "sank.[note 3]| It rose.^b| It fell.†| It ended.",
        ),
        (
            "en",
            'He said "go."³| They went.[citation needed]| Did they?²| It rose.[1, 2]| It fell.[3–5]| It '
            "opened in 2019.¹| It closed.",
        ),
        (
            "en",
            "It rose 3.12 Percent in Section 4.2 Results.| See No.12 Mill Street and Fig.3 Overview, p.12"
            " Onwards.| We use v.2 Beta.",
        ),
        ("en", "Hale et al.³ found it.| Dr. Hale of the U.S.² said so.| Hale et al.[3] agree."),
        ("en", "It opened in 2019.[1]| It grew by 12%.3| It grew (slowly).4| It costs $.50 Monday."),
        (
            "ru",
            "Поликлиника откроется в г. Заречинске на ул. Садовой осенью.| Это стоило 240 млн руб. и "
            "заняло три года.| Назначен проф. Вельмин из больницы им. Орлова.| Придут 2 тыс. пациентов, в"
            " т. ч. детей из пос. Лесного.| Всё.",
        ),
        (
            "ru",
            "А. С. Пушкин и акад. И.П. Павлов жили на наб. Мойки, д. 12, кв. 5, у оз. Белое и р. Оки.| "
            "См. рис. 3 и ст. 15 закона.| Мост стоил 5 млн руб.| Мы помогли им.| Они ушли.",
        ),
        ("ru", "Купили хлеб, соль и т. д.| Потом пошли в с. Покровское, т. е. Новое село, к доц. Орловой."),
        ("uk", "Школа у м. Києві на вул. Садовій ім. Шевченка, каже проф. Т. Г. Коваль.| Її відкрито."),
        (
            "hi",
            "डॉ. वेलकर ने बताया कि 4.5 करोड़ खर्च होंगे।| इंजीनियर आर. के. तारवे और ए.पी.जे. कलाम ने पं. "
            "नेहरू को रु. 500 दिए।| स्व. एम. एस. राव उ.प्र. से थे।",
        ),
        ("hi", "पुल बंद है.| लोग नाव से गए.| वे घर पर थे.| काम जारी है."),
        (
            "de",
            "Nach § 5 Abs. 2 Nr. 3 BGB i. V. m. Art. 14 GG gilt das, vgl. BGH, Urt. v. 3. Mai 2031, Az. "
            "12.| Es stieg.³| Es fiel.",
        ),
        ("zh", "河水上涨了。[1]|大桥关闭了。³|票价不变。"),
        ("hi", "पुल बंद है।[1]| लोग गए।²| काम जारी है।"),
        ("en", "It is in 9 F. Supp.| The vote in Hale v. Vesk is due."),
        ("en", "He met Ed.| Tom came to the Lab.| Nobody left."),
    ],
)
def test_citations_and_initials_end_nothing_and_reference_marks_join_nothing(language, marked):
    assert texts(marked.replace("|", ""), language) == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize("mark", ["[3]", "³", "³,⁴", "^(a)", "^b", "12", "[citation needed]"])
def test_a_paragraph_that_ends_in_a_reference_mark_is_no_heading(mark):
    assert prose(f"{FLOOD}\n\n{RESCUE}{mark}\n\n{BRIDGE}") == [FLOOD, RESCUE + mark, BRIDGE]


def test_a_long_quotation_is_cut_into_its_sentences():
    assert len(texts(f'"{" ".join(BODY * 3)}"')) == 9


def test_a_paragraph_longer_than_the_window_loses_no_boundary():
    assert texts(" ".join(BODY * 100)) == BODY * 100


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", " \n", "\n\n", "\r\r\n", "\n    "])
@pytest.mark.parametrize("width", [36, 47, 60, 72, 80, 100])
def test_wrapped_lines_give_the_same_sentences(width, newline):
    assert prose(newline.join(textwrap.wrap(" ".join(BODY * 2), width))) == BODY * 2


@pytest.mark.parametrize("width", [40, 64, 72])
def test_wrapped_capitals_give_the_same_sentences(width):
    assert prose(textwrap.fill(" ".join(BODY).upper(), width)) == [sentence.upper() for sentence in BODY]


def test_a_title_or_a_dash_at_a_wrap_ends_nothing():
    text = "The bridge will stay closed for another two weeks, according to Dr.\nVelmor, and the ferry"
    text += " - which is old and has been laid up since 1998\n- will run instead."
    assert prose(text) == [" ".join(text.split())]


def test_a_sentence_goes_on_after_a_stray_blank_line():
    assert prose(f"{FLOOD} {RESCUE.replace(' from', chr(10) * 2 + 'from')}\n\n{BRIDGE}") == BODY


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("width", [60, 1000])
@pytest.mark.parametrize(
    "heading",
    [
        "What Happens Next",
        "What happens next",
        "FLOOD DAMAGE",
        "## 2. Farm losses",
        "2. Farm losses",
        "Damage\n======",
        "River Flood Hits Tarnwick After Three Days of Heavy Rain",
        "Background:",
    ],
)
def test_a_heading_is_not_prose_and_not_glued_on(heading, width, gap):
    assert prose(heading + gap + textwrap.fill(" ".join(BODY), width)) == BODY


@pytest.mark.parametrize(
    "marker", ["- ", "* ", "• ", "•", "– ", "1. ", "12) ", "(a) ", "b. ", "iv. ", "- [x] "]
)
def test_list_items_end_at_the_next_marker(marker):
    items = [
        "Delivery vans must use the east ramp until the end of June",
        "Visitors should leave their cars in the field",
    ]
    listed = "\n".join(marker + textwrap.fill(item, 50, subsequent_indent="  ") for item in items)
    assert prose(f"{FLOOD} The rules are:\n{listed}\n\n{BRIDGE}") == [FLOOD, *items, BRIDGE]


def test_notes_without_stops_are_prose_line_by_line():
    notes = [
        "Ferry traffic rose in May",
        "Board wants a second berth before the winter",
        "Vote is next month",
    ]
    assert prose("\n".join(notes)) == notes


@pytest.mark.parametrize(
    "dateline",
    [
        "TARNWICK, Vt., Mar. 3 (HNS) -- ",
        "TARNWICK, Vt. (HNS) — ",
        "TARNWICK _ ",
        "PORT-OSWICK, Costa Verde (AP) _ ",
        "NEW TARNWICK, March 3 (Reuters) - ",
        "Tarnwick, Vermont (CNN) ",
        "TARNWICK—",
        "(HNS) -- ",
        "TARNWICK, Mar. 3, 2031 /PRNewswire/ -- ",
    ],
)
def test_a_dateline_is_left_out(dateline):
    assert texts(dateline + FLOOD) == [FLOOD]


@pytest.mark.parametrize(
    "furniture",
    [
        "By Staff Reporter\nUpdated 4:40 p.m. EST, Mar. 3, 2031",
        "By Ana de Vries and Tom Hale.",
        "Copyright 2031 Harbour News Service. All rights reserved.",
        "© 2031 Harbour News Service.",
        "Residents wade through Mill Street on Monday. (Photo: Ana Hale/Harbour News)",
        "FILE - In this 2029 photo, the bridge stands open. It was built in 1902.",
        "Figure 2: The river's level by day.",
        "Follow us on Twitter for the latest.",
        "Read more: Ten floods that shaped the valley.",
        "Sign up for our daily newsletter.",
        "Ana Hale can be reached at ana@example.org.",
        "EDITORS: A map is available. Call the desk.",
        "(STORY CAN END HERE. OPTIONAL MATERIAL FOLLOWS.)",
        "&QL; &UR; ah-tv &LR;",
        "https://example.org/flood",
        "| Day | Level. |\n|---|---|\n| Monday | It rose. |",
        "```\nprint('The river rose.')\n\nStop here.\n```",
        "Let x = y + 1 and z = 2x.",
    ],
)
def test_furniture_is_not_prose(furniture):
    assert prose(f"{FLOOD}\n\n{furniture}\n\n{RESCUE} {BRIDGE}") == BODY


@pytest.mark.parametrize(
    "sentence",
    [
        "By Monday, the river had fallen.",
        "By March, Tarnwick Will Be Dry.",
        "Copyright law protects the maps.",
        "Sign up for swimming lessons by Friday.",
        "Read more books to children at night.",
        "Follow the signs to the east ramp.",
        "Updated maps show the flood zone.",
        "NASA — America's space agency — sent pictures.",
        "Agence France-Presse (AFP) reported the flood.",
        "Claims go to claims@example.org until the end of June.",
        "The mayor had one message: stay at home.",
        "Note: the bridge is closed.",
        "Oswick: 40 homes are flooded.",
        "BBC Director Tom Hale — Oswick's best-known son — came.",
        "(Some) residents stayed (for now).",
        "iPhone alerts woke the town.",
    ],
)
def test_prose_that_looks_like_furniture_is_kept_whole(sentence):
    assert prose(f"{sentence}\n\n{FLOOD}") == [sentence, FLOOD]


def test_a_bibliography_is_not_prose():
    assert (
        prose(" ".join(BODY) + "\n\nReferences\n\nHale, A. (2029). Floods of the Orlen. Oswick Press.")
        == BODY
    )


def test_a_last_sentence_without_its_stop_is_no_heading():
    assert prose(f"{FLOOD}\n\n{BRIDGE[:-1]}") == [FLOOD, BRIDGE[:-1]]


def test_a_stray_fence_hides_nothing():
    assert prose(f"{FLOOD}\n\n```\n\n{RESCUE}\n\n~~~\n\n{BRIDGE}") == BODY


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "label",
    ["{}: ", "[00:01:02] {}: ", "{} (00:12): ", "{} (Chair, Ind.): ", ">> {}: ", "{}  0:03\n", "{}:\n"],
)
def test_speaker_labels_become_speakers(label, gap):
    turns = [("Ms. Okoro", "We need a second berth."), ("TOM", "who pays"), ("Ms. Okoro", "The county does.")]
    sentences = split(gap.join(label.format(name) + words for name, words in turns))
    assert [(sentence.speaker, sentence.text) for sentence in sentences] == turns
    assert all(sentence.is_prose for sentence in sentences)


def test_transcription_marks_are_trimmed_only_at_the_edges():
    text = "A: {vocalsound} We need a {disfmarker} a berth . {gap}\n\nB: {vocalsound}\n\nA: , yes [laughter]"
    assert texts(text) == ["We need a {disfmarker} a berth .", "yes"]


def test_unpunctuated_speech_is_cut_where_clauses_open():
    clauses = [
        "okay so the lease on the old warehouse ends in september well before the new site opens",
        "so we have a gap of about five weeks with nowhere to keep the autumn stock",
        "but finance says the temporary storage will cost around forty thousand over the budget",
        "um we are asking the bus company about an early service for the warehouse staff in autumn",
    ]
    assert prose(" ".join(clauses)) == clauses
    assert prose(textwrap.fill(" ".join(clauses), 42)) == clauses


@pytest.mark.parametrize("unit", ["word ", "x", "河水上涨", "น้ำท่วมถนน", "one, two, "])
def test_no_sentence_is_unboundedly_long_and_no_text_is_lost(unit):
    pieces = texts(unit * 3000)
    assert max(map(count_words, pieces)) <= 31
    assert max(map(len, pieces)) <= 1500
    assert "".join(pieces).replace(" ", "") == unit.replace(" ", "") * 3000


def test_sentences_count_their_places_and_paragraphs():
    sentences = split(f"{FLOOD} {RESCUE}\n\n***\n\n{BRIDGE}")
    assert [(sentence.index, sentence.paragraph) for sentence in sentences] == [(0, 0), (1, 0), (2, 1)]


def test_locate_finds_the_last_mark_at_or_before_an_offset():
    document = Document("a", "x" * 30, marks=(Mark(5, page=1), Mark(20, page=2)))
    assert locate(document, 4) is None
    assert [locate(document, offset).page for offset in (5, 19, 20, 29)] == [1, 1, 2, 2]
