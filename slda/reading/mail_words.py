"""The words that mail programs, and those who use them, put around a message. Each list is split at "|"."""

# The labels of a block of headers, by what they give.
FIELDS = {
    "from": "From|Von|De|Da|Van|Från|Fra|Od|Lähettäjä|Feladó|Kimden|От|Від|差出人|发件人|寄件者|보낸 사람",
    "sent": "Sent|Gesendet|Envoyé|Enviado|Enviado el|Enviada|Enviada em|Inviato|Verzonden|Skickat|Sendt"
    "|Wysłano|Odesláno|Lähetetty|Küldve|Gönderildi|Отправлено|Надіслано|送信日時|发送时间|寄件日期"
    "|보낸 날짜",
    "date": "Date|Datum|Fecha|Data|Dato|Päivämäärä|Dátum|Tarih|Дата|日付|日時|日期|날짜",
    "to": "To|An|À|Pour|Para|A|Aan|Till|Til|Do|Komu|Vastaanottaja|Címzett|Kime|Кому|宛先|收件人|收件者"
    "|받는 사람",
    "cc": "Cc|Kopie|Copie à|Kopia|Kopi|Kopio|DW|Másolat|Bilgi|Копия|Копія|抄送|副本|참조",
    "bcc": "Bcc|Resent-Bcc|Blind copy|Blindkopie|Cci|Cco|Ccn|Hemlig kopia|Dold kopia|Blindkopi|UDW"
    "|Skrytá kopie|Piilokopio|Titkos másolat|Gizli|СК|Скрытая копия|Прихована копія|密送|密件抄送|密件副本"
    "|숨은 참조",
    "subject": "Subject|Betreff|Objet|Sujet|Asunto|Assunto|Oggetto|Onderwerp|Ämne|Emne|Temat|Předmět|Aihe"
    "|Tárgy|Konu|Тема|件名|主题|主旨|제목",
    "other": "Organization|Priority|Categories|Antwort an|Répondre à|Importance|Wichtigkeit|Attachments"
    "|Anlagen|Pièces jointes",
}

# "On Monday, Ann wrote:" and "Am Montag schrieb Ann:". The name may stand on either side.
WROTE = (
    "wrote|writes|schrieb|geschrieben|a écrit|escribió|escreveu|ha scritto|schreef|geschreven|skrev"
    "|kirjoitti|napisał(a)|napisała|napisał|pisze|napsal(a)|napsala|napsal|írta|şunu yazdı|написал(а)"
    "|написала|написал|пишет|пише|写道|寫道|のメール|書きました|작성"
)
# Words of such a line that are neither the date nor the name.
BESIDE_NAME = "am|pm|a.m.|p.m.|uhr|hat|heeft|het volgende|użytkownik|uživatel|пользователь|님이|さんは"

# The line above a message that is passed on.
PASSED_ON = (
    "Original Message|Forwarded Message|Begin forwarded message|Original Appointment"
    "|Ursprüngliche Nachricht|Original-Nachricht|Weitergeleitete Nachricht"
    "|Anfang der weitergeleiteten Nachricht|Message d'origine|Message transféré|Début du message réexpédié"
    "|Mensaje original|Mensaje reenviado|Mensagem original|Mensagem encaminhada|Messaggio originale"
    "|Messaggio inoltrato|Oorspronkelijk bericht|Doorgestuurd bericht|Ursprungligt meddelande"
    "|Oprindelig meddelelse|Исходное сообщение|Пересылаемое сообщение|原始邮件|元のメッセージ"
)

# A line of its own, above the writer's name.
FAREWELLS = (
    "Regards|Best regards|Kind regards|Warm regards|Best wishes|Best|All the best|Thanks|Many thanks"
    "|Thank you|Cheers|Sincerely|Yours|Yours sincerely|Yours faithfully|Mit freundlichen Grüßen"
    "|Freundliche Grüße|Viele Grüße|Beste Grüße|Liebe Grüße|Gruß|Cordialement|Bien cordialement|Bien à vous"
    "|Saludos|Un saludo|Atentamente|Atenciosamente|Cumprimentos|Cordiali saluti|Saluti"
    "|Met vriendelijke groet|Med vänlig hälsning|Med venlig hilsen|Pozdrawiam|S pozdravem|С уважением"
)
# Part of a paragraph that a program or an employer adds to every message.
FOOTERS = (
    "Sent from my|Get Outlook for|not the intended recipient|intended solely for|intended only for"
    "|received this email in error|received this e-mail in error|received this message in error"
    "|Von meinem iPhone gesendet|nicht der richtige Adressat|Envoyé de mon|Enviado desde mi|Enviado do meu"
)

# In the date of a message that was saved as text. Each month is known by how its names open.
MONTHS = (
    "jan|ene|gen|янв",
    "feb|fév|fev|фев",
    "mar|mär|maa|mrt|мар",
    "apr|avr|abr|апр",
    "may|mai|mag|mei|maj|мая",
    "jun|juin|giu|июн",
    "jul|juil|lug|июл",
    "aug|aoû|ago|авг",
    "sep|set|сен",
    "oct|okt|out|ott|окт",
    "nov|ноя",
    "dec|dez|déc|dic|дек",
)
