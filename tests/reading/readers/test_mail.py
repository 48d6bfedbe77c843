import datetime
from email.message import EmailMessage

import pytest

from slda.core.errors import InputError
from slda.core.records import Role
from slda.reading.file import File
from slda.reading.formats import read_contents
from slda.reading.readers.mail.messages import MAX_MESSAGES
from slda.reading.text import visible

PLAN = "The move is set for 10 May."
REPLY = "The café has been told."
OWN, QUOTED = (Role.PARAGRAPH, "Piet Lassö", REPLY), (Role.QUOTED, "Oda Renn", PLAN)
POSTMARK = b"From piet@example.org Tue Mar  4 09:12:00 2031\n"
TAGS = {
    "plain": "{}",
    "raised": "<sup>{}</sup>",
    "lowered": "<sub>{}</sub>",
    "struck": "<s>{}</s>",
    "hidden": '<span style="display:none">{}</span>',
}


def message(body=REPLY, **options):
    mail = EmailMessage()
    mail["From"], mail["Bcc"] = "Piet Lassö <piet@example.org>", "Quentin Marrable <q@example.net>"
    mail["Subject"], mail["Date"] = "Déménagement à 9h", "Tue, 04 Mar 2031 23:12:00 -0800"
    mail.set_content(body, **options)
    return mail


def content(data, name="a.eml"):
    (only,) = read_contents(File(name, data.encode() if isinstance(data, str) else bytes(data)))
    return only


def said(data, name="a.eml"):
    blocks = content(data, name).blocks
    assert "Marrable" not in repr(blocks)
    return [
        (each.role, each.speaker, visible(each.runs)) for each in blocks if each.role is not Role.FURNITURE
    ]


@pytest.mark.parametrize("name", ["a.eml", "a.txt", "-"])
@pytest.mark.parametrize("cte", ["8bit", "base64", "quoted-printable"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1"])
def test_a_message_is_decoded_dated_and_titled(name, cte, charset):
    mail = message(charset=charset, cte=cte)
    assert said(mail, name) == [OWN]
    assert (content(mail, name).title, content(mail, name).date) == (
        "Déménagement à 9h",
        datetime.date(2031, 3, 4),
    )


@pytest.mark.parametrize(
    ("label", "encoding"),
    [("iso-8859-1", "cp1252"), ("iso-8859-1", "utf-8"), ("us-ascii", "cp1252"), ("x", "utf-8")],
)
def test_a_loose_charset_label_garbles_nothing(label, encoding):
    text = "The owner’s café charges €6 for its crème brûlée."
    assert said(
        f"From: a@example.org\nContent-Type: text/plain; charset={label}\n\n{text}".encode(encoding)
    ) == [(Role.PARAGRAPH, "a@example.org", text)]


@pytest.mark.parametrize(("encoding", "end"), [("utf-16", "\r\n"), ("utf-8-sig", "\r"), ("cp1252", "\r\n")])
def test_a_message_that_was_saved_again_is_the_same(encoding, end):
    text = f"\nFrom: Piet Lassö <piet@example.org>\nSubject: Move\n\n{REPLY}\n"
    for name in ("a.eml", "a.txt"):
        assert said(text.replace("\n", end).encode(encoding), name)[0][::2] == OWN[::2]


def test_spaces_at_the_ends_of_lines_spoil_no_transfer_code():
    data = bytes(message(REPLY * 5, cte="quoted-printable")).replace(b"\n", b"  \n")
    assert said(data) == [(*OWN[:2], REPLY * 5)]


def test_html_is_read_as_it_is_seen(marked_up):
    paragraphs = ("".join(TAGS[style].format(text) for text, style in runs) for runs in marked_up.paragraphs)
    mail = message("The plain copy loses 106 litres.")
    mail.add_alternative("".join(f"<p>{each}</p>" for each in paragraphs), subtype="html")
    assert [text for *_, text in said(mail)] == marked_up.seen


def test_flowed_lines_are_joined():
    mail = message("The ca \nfé has  \nbeen told.\n", params={"format": "flowed", "delsp": "yes"})
    assert said(mail) == [OWN]


def test_wrapped_lines_are_joined_and_items_are_not():
    first = "The finance committee can pay for the boiler if the work starts in\nAugust. It needs these"
    assert [text for *_, text in said(message(f"Hi all,\n{first}:\n- a quote\n- a date\n>50% agree."))] == [
        first.replace("\n", " ") + ":",
        "a quote",
        "a date",
        ">50% agree.",
    ]


@pytest.mark.parametrize(
    "signature",
    [
        "-- \nPiet\nWe move what matters to you.",
        "Kind regards,\nPiet Lassö\nHead of Estates",
        "Piet",
        "Sent from my phone",
        "If you are not the intended recipient, delete this.",
    ],
)
def test_a_signature_is_furniture(signature):
    assert said(message(f"{REPLY}\n\n{signature}")) == [OWN]


def test_a_sentence_after_a_farewell_is_not_a_signature():
    assert said(message("Thanks!\nFriday works."))[0][2] == "Friday works."


@pytest.mark.parametrize(
    "attribution",
    [
        "On Mon, 21 Apr 2031 at 09:12, Oda Renn <oda@example.org> wrote:",
        "On Mon, Apr 21, 2031 at 9:12\u202fAM Oda Renn <\noda@example.org> wrote:",
        "On Apr 21, 2031, at 9:12 a.m., Oda Renn\n<oda@example.org> wrote:",
        "Oda Renn wrote:",
        "Oda Renn wrote on Monday:",
        "Oda Renn <oda@example.org> writes:",
        "Oda Renn wrote on 21/04/2031 09:12:",
        "Am 21.04.2031 um 09:12 schrieb Oda Renn:",
        "Am Mo., 21. Apr. 2031 um 09:12 Uhr schrieb Oda Renn <oda@example.org>:",
        "Le lun. 21 avr. 2031 à 09:12, Oda Renn <oda@example.org> a écrit\u00a0:",
        "El lun, 21 abr 2031 a las 9:12, Oda Renn (<oda@example.org>) escribió:",
        "Op 21 apr. 2031 om 09:12 heeft Oda Renn <oda@example.org> het volgende geschreven:",
        "пн, 21 апр. 2031 г. в 09:12, Oda Renn <oda@example.org>:",
        "Oda Renn <oda@example.org> 于2031年4月21日周一 09:12写道：",
    ],
)
def test_a_quotation_is_its_authors(attribution):
    assert said(message(f"{REPLY}\n{attribution}\n> The move is set for 10 May.\n>\n> Oda")) == [OWN, QUOTED]


@pytest.mark.parametrize(
    "headers",
    [
        "From: Oda Renn\nSent: April 21, 2031 9:12 AM\nBcc: Ann Lee; Quentin\nMarrable\nSubject: Move\n",
        "-----Original Message-----\nFrom: Oda Renn [mailto:o@example.org]\nSubject: Move\nImportance: High",
        "________\n*Von:* Oda Renn <oda@example.org>\n*Gesendet:* Montag\n*Betreff:* Umzug\n",
        "---------- Forwarded message ---------\nFrom: Oda Renn <o@example.org>\nBcc: Ann <a@example.org>,\n"
        "Quentin Marrable <q@example.net>\n",
    ],
)
def test_what_follows_a_block_of_headers_is_its_senders(headers):
    assert said(message(f"{REPLY}\n\n{headers}\n{PLAN}")) == [OWN, QUOTED]
    marked = f"{headers}\n{PLAN}".replace("\n", "\n> ")
    assert said(message(f"{REPLY}\n\n> {marked}")) == [OWN, QUOTED]
    markup = f"<div>{REPLY}</div><hr><p>{headers.replace('<', '&lt;')}</p><p>{PLAN}</p>".replace("\n", "<br>")
    assert said(message(markup, subtype="html")) == [OWN, QUOTED]


@pytest.mark.parametrize(
    ("body", "subtype"),
    [
        (f"Oda Renn wrote:\n> Tam wrote:\n> > When?\n> {PLAN}\n\n{REPLY}\n\n>>> Why?", "plain"),
        (
            f"Oda Renn wrote:<blockquote>Tam wrote:<blockquote>When?</blockquote>{PLAN}</blockquote>{REPLY}"
            "<blockquote><blockquote><blockquote><table><td>Why?",
            "html",
        ),
    ],
)
def test_each_depth_of_an_inline_reply_has_its_own_author(body, subtype):
    expected = [(Role.QUOTED, "Tam", "When?"), QUOTED, OWN, (Role.QUOTED, None, "Why?")]
    assert said(message(body, subtype=subtype)) == expected


def test_the_tail_of_a_quoted_line_is_not_the_repliers():
    line = "The finance committee can pay for the boiler if the work starts in"
    assert said(message(f"> {line}\nspring.\n\n{REPLY}")) == [(Role.QUOTED, None, f"{line} spring."), OWN]


@pytest.mark.parametrize(
    "text", ["In May 2030 the inspector wrote:\n\nIt is unsafe.", "From: Leeds\nTo: York\nDate: 4 May"]
)
def test_prose_that_resembles_history_stays_the_senders(text):
    assert said(message(text)) == [(Role.PARAGRAPH, "Piet Lassö", line) for line in text.split("\n") if line]


def test_attachments_are_named_and_a_forwarded_message_is_quoted():
    mail, original = message(), message(PLAN)
    original.replace_header("From", '"Oda Renn" <oda@example.org>')
    mail.add_attachment(b"%PDF-", "application", "pdf", filename="coût.pdf")
    mail.add_attachment(original)
    assert said(mail) == [OWN, QUOTED]
    assert content(mail).unread == ['the attachment "coût.pdf" was not read: save it as a file']


def test_a_mailbox_has_a_document_for_each_message_in_its_own_charset():
    mails = [message(charset="cp1252"), message(""), message(f"{REPLY}\n\n>From May it is shut.")]
    first, third = read_contents(File("a.mbox", b"\n".join(POSTMARK + bytes(each) for each in mails)))
    assert (first.part, visible(first.blocks[0].runs), first.unread) == (
        "message 1",
        REPLY,
        ["message 2 has no text"],
    )
    assert (third.part, visible(third.blocks[1].runs)) == ("message 3", "From May it is shut.")


@pytest.mark.parametrize(
    ("sent", "day"),
    [
        ("Tuesday, March 4, 2031 9:12 AM", datetime.date(2031, 3, 4)),
        ("mardi 4 février 2031 09:12", datetime.date(2031, 2, 4)),
        ("04.03.2031 09:12", datetime.date(2031, 3, 4)),
        ("04/03/2031 09:12", None),
    ],
)
def test_a_message_saved_as_text_is_mail(sent, day):
    text = f"From:\tPiet Lassö\nSent:\t{sent}\nTo:\tOda\nBcc:\tMarrable\nSubject:\tMove\n\n{REPLY}"
    assert said(text, "a.txt") == [OWN]
    assert (content(text, "a.txt").title, content(text, "a.txt").date) == ("Move", day)


def test_a_thread_pasted_without_its_headers_is_mail():
    text = f"{REPLY}\n\nOn 21 Apr 2031 at 09:12, Oda Renn wrote:\n> {PLAN}"
    assert said(text, "-") == [(Role.PARAGRAPH, None, REPLY), QUOTED]


@pytest.mark.parametrize(
    "text",
    [f"To: All staff\nFrom: Estates\nSubject: The move\nDate: 4 March\n{PLAN}", f"Oda wrote:\n> {PLAN}"],
)
def test_a_memo_or_an_essay_is_plain_text(read, text):
    assert read("a.txt", text).text == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"From: a@example.org\n\n", "has no text"),
        (b'From: a@example.org\nContent-Type: text/plain; a="' + b";" * 200_000, "bytes in a header"),
        (b"From: a@example.org\nContent-Transfer-Encoding: base64\n\nVGhlI", "cut short"),
        (b"From: a@example.org\nContent-Type: application/pdf; name=a.pdf\n\nx", 'attachment "a.pdf"'),
        (b"From: a@example.org\nContent-Type: multipart/mixed; boundary=b\n\nx", "is damaged"),
        (b"From: a@example.org\nContent-Type: multipart/encrypted; boundary=b\n\n--b\n\nx", "is encrypted"),
        (b"From: a@example.org\n\nDie Br\xc3\xbccke \x96 f\xc3\xbcr alle.", "encoding"),
        (b"From: a@example.org\n" + b"Content-Type: message/rfc822\n\n" * 2_000, "nested too deeply"),
        ((POSTMARK + b"From: a@example.org\n\nHi.\n") * (MAX_MESSAGES + 1), "limit of 10,000 messages"),
    ],
    ids=range(9),
)
def test_mail_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(InputError, match=rf"^a\.eml .*{cause}"):
        content(data)
