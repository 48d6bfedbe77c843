import pytest

from slda.core.errors import InputError
from slda.core.records import Role
from slda.language.sentences import locate, split_sentences
from slda.reading.file import File
from slda.reading.readers.speech import subtitles
from slda.reading.text import to_document

TALK = ["The river rose on", "Monday. The bridge is", "closed until May."]
SENTENCES = ["The river rose on Monday.", "The bridge is closed until May."]


def srt(*cues):
    times = (f"00:00:{3 * number:02},500 --> 00:00:{3 * number + 3:02},000" for number in range(len(cues)))
    return "\n\n".join(
        f"{at}\n{time}\n{cue}" for at, (time, cue) in enumerate(zip(times, cues, strict=True), 1)
    )


def vtt(*cues):
    return "WEBVTT\n\n" + srt(*cues).replace(",500", ".500").replace(",000", ".000")


def document(source, name="a.srt"):
    (content,) = subtitles.read(File(name, source.encode()))
    return to_document(name, content)


def said(source, name="a.srt", language="en"):
    sentences = split_sentences(document(source, name), language)
    return [(each.speaker, each.text) for each in sentences if each.is_prose]


def words(*arguments):
    return [text for _, text in said(*arguments)]


@pytest.mark.parametrize("name", ["a.srt", "standard input"])
def test_sentences_span_cues_and_know_their_time(read, name):
    source = srt(
        "(wind blowing)", "{\\an8}<i>The river rose</i>", "on Monday. Pell &amp; Marrow", "will pay. [music]"
    )
    found = read(name, ("\ufeff\n" + source).replace("\n", "\r\n"))
    assert [(locate(found, each.start).time, each.text) for each in split_sentences(found, "en")] == [
        (3.5, "The river rose on Monday."),
        (6.5, "Pell & Marrow will pay."),
    ]


@pytest.mark.parametrize(
    "change", [("\n", "\r\r\n"), ("\n\n", "\n"), ("\n", " \n"), (",", "."), (" --> ", "-->")]
)
def test_loosely_written_srt_is_read(change):
    assert words(srt(*TALK).replace(*change)) == SENTENCES


def test_figures_and_times_in_a_cue_are_speech():
    assert words(srt("We open\n9:00 - 10:30 and a < b from", "2031")) == [
        "We open 9:00 - 10:30 and a < b from 2031"
    ]


def test_dashes_and_labels_open_turns():
    assert said(srt("- Who pays\n- The county does.", "ANA: We have one", "problem: the berth.")) == [
        (None, "Who pays"),
        (None, "The county does."),
        ("ANA", "We have one problem: the berth."),
    ]


@pytest.mark.parametrize(
    "name",
    ["Ben Okoro", "cy marsh", "Okoro, Dee", "ben", "Dee's iPhone", "+44 7700 900123", "Dee | Acme", "李明"],
)
@pytest.mark.parametrize("text", ["I object.", "no, never"])
def test_a_cue_belongs_to_its_own_label_however_that_is_written(name, text):
    turns = [("Ana Hale", "We close it."), ("Ana Hale", "It is old."), (name, text), ("Ana Hale", "Why?")]
    assert said(vtt(*(f"{who}: {what}" for who, what in turns))) == turns


@pytest.mark.parametrize("name", ["Ben Okoro", "cy marsh", "Okoro, Dee", "Ben"])
def test_labels_may_mark_only_a_change_of_speaker(name):
    cues = [
        "Ana Hale: We close it.",
        "It is old.",
        "Here is the thing: It leans.",
        f"{name}: I object.",
        "It is new.",
    ]
    assert [who for who, _ in said(srt(*cues))] == ["Ana Hale"] * 3 + [name] * 2


def test_where_every_cue_is_labelled_one_without_is_nobodys():
    cues = ["Ana: We close it.", "Ana: It is old.", "I object.", "Tom: So do I."]
    assert [who for who, _ in said(vtt(*cues))] == ["Ana", "Ana", None, "Tom"]


@pytest.mark.parametrize(
    "label", ["<v {}>", "<v.loud {}>", "{}\n", "[{}] ", "[{}]: ", "{}:\n", "{} (she/her): ", ">> {}: "]
)
def test_tools_name_speakers_in_many_ways(label):
    turns = [("Ana Hale", "We close it."), ("Tom Lund", "I object."), ("Cy Marsh", "I object.")]
    assert said(vtt(*(label.format(who) + what for who, what in turns))) == turns


def test_sounds_are_no_speakers_and_a_sentences_middle_is_no_credit():
    source = srt("[Music] We need the", "subtitles by Friday.", "[Applause] Thanks.")
    assert said(source) == [(None, "We need the subtitles by Friday."), (None, "Thanks.")]


def test_voices_in_one_cue_keep_their_own_words():
    source = vtt(
        "<v Ana>Close it.</v> <v Ben>Never.</v>", "<v Ben>If we must,\nI pay half.</v>", "<v Cy>I pay half."
    )
    assert said(source) == [
        ("Ana", "Close it."),
        ("Ben", "Never."),
        ("Ben", "If we must, I pay half."),
        ("Cy", "I pay half."),
    ]


def test_comments_styles_and_identifiers_are_no_speech():
    source = "WEBVTT\n\nSTYLE\n::cue {}\n\nab/1-0\n00:01.000 --> 00:02.000 align:start\nIt rose.\n\n"
    assert words(source + "NOTE Check\nthis.\n\nab/2-0\n00:02.000 --> 00:03.000\nIt fell.") == [
        "It rose.",
        "It fell.",
    ]


@pytest.mark.parametrize(
    "cues",
    [
        [TALK[0], f"{TALK[0]}\n{TALK[1]}", f"{TALK[1]}\n{TALK[2]}"],
        [f" \n{TALK[0]}", TALK[0], TALK[0], f"{TALK[0]}\n{TALK[1]}", TALK[1], f"\n{TALK[2]}"],
        ["The river", "The river rose", "The river rose on Monday.", "The bridge", SENTENCES[1]],
        [f">> {TALK[0]}", f">> {TALK[0]}\n{TALK[1]}", f">> {TALK[0]}\n{TALK[1]}\n{TALK[2]}"],
        [TALK[0], TALK[0], "Monday.\n\nThe bridge is", TALK[2]],
    ],
)
def test_rolling_captions_are_read_once_and_in_full(cues):
    assert words(vtt(*cues)) == SENTENCES


@pytest.mark.parametrize(
    "segment",
    [
        "[00:0{}.000 --> 00:0{}.000]  ",
        "[00:00:0{}.000 --> 00:00:0{}.000]   ",
        "[{}.00s -> {}.00s] ",
        "00:0{}.000 --> 00:0{}.000 ",
        "(0:0{} - 0:0{}) ",
        "\n0:00:0{}.000,0:00:0{}.000\n",
        "[00:0{}.00]",
        "0:0{}\n",
    ],
)
@pytest.mark.parametrize("preamble", ["", "Detected language: English\n"])
def test_a_recognisers_sentences_run_across_its_segments(segment, preamble):
    source = "\n".join(segment.format(2 * at, 2 * at + 2) + text for at, text in enumerate(TALK))
    assert words(preamble + source, "talk.txt") == SENTENCES


@pytest.mark.parametrize(
    "line", ["09:00 - 09:30 Coffee.", "09:00 --> 09:30 Coffee.", "[10:02:33] It started."]
)
def test_a_timetable_or_a_log_is_plain_text(line):
    assert subtitles.read(File("a.txt", f"{line}\n{line}".encode())) == []


@pytest.mark.parametrize(
    "loop", [["See you soon."] * 3, ["Bye.", "See you."] * 3, ["Subtitles by the Amara.org community"]]
)
def test_what_a_recogniser_writes_over_silence_is_furniture(loop):
    source = srt(*loop, *TALK, *loop)
    assert words(source) == SENTENCES
    assert document(source).outline[0].role is Role.FURNITURE


def test_a_loop_keeps_the_sentence_that_it_started_from():
    assert words(srt(*TALK, *[TALK[2]] * 4)) == SENTENCES


def test_subtitles_in_two_scripts_are_read_in_the_first():
    source = srt("河水上涨了。\nThe river rose.", "大桥关闭了。\nThe bridge closed.")
    assert words(source, "a.srt", "zh") == ["河水上涨了。", "大桥关闭了。"]


def test_broken_subtitles_are_refused():
    with pytest.raises(InputError, match=r"^a\.srt is not valid SRT.*export it again"):
        document("Just words.")


def test_too_many_cues_are_refused(monkeypatch):
    monkeypatch.setattr(subtitles, "MAX_SENTENCES", 2)
    with pytest.raises(InputError, match=r"^a\.srt has more than the limit of 2 cues"):
        document(srt(*TALK))


@pytest.mark.parametrize("name", ["prof. ida van der berg, Orlen Water Board | Dams and Levees", None])
def test_where_cues_carry_labels_none_goes_to_the_speaker_before(name):
    turns = [("Ana", "It rose."), ("Bo", "It fell."), (name, "We left."), ("Ana", "We stayed.")]
    assert said(vtt(*(f"{who}: {text}" if who else text for who, text in turns)), "a.vtt") == turns
