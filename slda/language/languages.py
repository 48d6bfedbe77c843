"""Which language a cluster is in, and what a word is in it."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from slda.core.errors import InputError
from slda.core.records import Cluster, Document
from slda.language.scripts import HAN, HIRAGANA, KATAKANA, SOUTHEAST_ASIAN

_SAMPLED_DOCUMENTS = 40
_SAMPLED_CHARACTERS = 6_000

# Scripts, by the first word of their letters' Unicode names, that all but name a language.
_LANGUAGE_OF_SCRIPT = {
    "CJK": "zh", "HIRAGANA": "ja", "KATAKANA": "ja", "HANGUL": "ko", "THAI": "th", "LAO": "lo",
    "KHMER": "km", "MYANMAR": "my", "GREEK": "el", "HEBREW": "he", "ARMENIAN": "hy", "GEORGIAN": "ka",
    "TAMIL": "ta", "TELUGU": "te", "KANNADA": "kn", "MALAYALAM": "ml", "BENGALI": "bn",
    "GUJARATI": "gu", "GURMUKHI": "pa", "ETHIOPIC": "am",
}  # fmt: skip

# For scripts that languages share, each one's commonest words. A script's first language wins a tie.
_COMMON_WORDS = {
    "LATIN": {
        "en": "the of and to a in is that it for was on with as are be at this have i you we not but they "
        "he she his from by an or will has had very so no my all were said do um uh yeah me can",
        "de": "der die und in den von zu das mit sich des auf für ist im dem nicht ein eine als auch es "
        "an werden aus er hat dass sie nach wird bei war ich wir über am um so was",
        "fr": "de la le et les des en un du une que est pour qui dans a par plus pas au sur ne se ce il "
        "sont à l d nous avec ont été aux on",
        "es": "de la que el en y a los del se las por un para con no una su al lo como más pero sus le "
        "ha es fue este está muy",
        "pt": "de a o que e do da em um para é com não uma os no se na por mais as dos como mas foi ao "
        "das à são pelo pela",
        "it": "di e il la che in a per un è del non le si una i con da della al dei più sono ha nel "
        "alla gli anche delle lo",
        "nl": "de van het een en in is dat op te zijn voor met die niet aan er om ook als bij naar "
        "heeft wordt door maar ik we was",
        "sv": "och i att det som en på är av för med till den har de inte om ett han men var jag från",
        "da": "og i at det som en på er af for med til den har de ikke om et han men var jeg fra blev efter",
        "no": "og i å det som en på er av for med til den har de ikke om et han men var jeg fra ble etter at",
        "fi": "ja on ei että se oli hän mutta ovat kun myös ole sen joka mukaan tai kuin jo niin jälkeen",
        "pl": "w i na z się nie do że to jest o a jak po od przez dla ale są oraz który został",
        "cs": "a se v na je že to s z o do i k ve pro by ale jsou který podle také byl po",
        "ro": "de și în a la cu o din pe că nu este un pentru care să mai au fost se şi",
        "hu": "a az és hogy nem is egy meg de volt van már csak még szerint el után",
        "tr": "ve bir bu da de için ile çok olarak daha en gibi olan sonra kadar ama ise",
        "id": "yang dan di ini itu dengan untuk dari tidak dalam akan pada ke juga ada adalah",
        "ca": "de la i el que a en les per del un amb una els es no és al més dels va l d",
        "hr": "i je u se na da za su od s a o koji će iz ne što kao bi nije",
        "lt": "ir kad į su yra iš o buvo tai bet ar savo kaip apie nuo po",
        "et": "ja on ei et ka oli kui see ta aga oma mis ning või siis",
        "vi": "và của là có các trong được cho không người một với đã những này",
    },
    "CYRILLIC": {
        "ru": "и в не на что с по это как он к из за от для но был о его",
        "uk": "і в не на що з у до це як та за від для але був про його",
        "bg": "и в не на че с по това как се от за да е са ще",
        "sr": "и у не на да је се су од за са који ће из што",
    },
    "ARABIC": {
        "ar": "في من على أن إلى عن التي الذي مع هذا",
        "fa": "و در به از که این را با است برای",
        "ur": "کے میں کی ہے اور سے کا کو نے ہیں",
    },
    "DEVANAGARI": {
        "hi": "के में है की और से को का ने हैं पर",
        "mr": "आहे आणि या व हे आहेत यांनी होते",
        "ne": "र छ पनि छन् भएको लागि गरेको हो",
    },
}

_ISO_639_1 = """
    aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv dz
    ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie ig ii
    ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi
    mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu rm rn ro ru rw
    sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te tg th ti tk tl tn to tr ts tt tw ty ug uk
    ur uz ve vi vo wa wo xh yi yo za zh zu
"""


def detect_language(documents: Sequence[Document]) -> str:
    """The ISO 639-1 code of the documents' main language; English unless there is evidence of another."""
    sample = _sample(documents).lower()
    script = _main_script(sample)
    if script not in _COMMON_WORDS:
        return _LANGUAGE_OF_SCRIPT.get(script, "en")
    counts = Counter(word.strip('.,;:!?"()«»“”„') for word in re.split(r"[\s'’]+", sample))
    # The root lets many different words outweigh one repeated, such as the "de" of a name.
    scores = {
        language: sum(math.sqrt(counts[word]) for word in words.split())
        for language, words in _COMMON_WORDS[script].items()
    }
    if script == "LATIN":
        scores["en"] += 1
    return max(scores, key=scores.__getitem__)


def language_of(cluster: Cluster) -> str:
    """The language that a cluster states, or else the one detected."""
    return check_language(cluster.language) if cluster.language else detect_language(cluster.documents)


def check_language(code: str) -> str:
    """Normalise a language tag such as "EN" or "pt-BR" to its ISO 639-1 code."""
    language = re.split("[-_]", code.strip().lower())[0]
    if language not in _ISO_639_1.split():
        raise InputError(f"{code!r} is not a language code: use two letters, such as en, de or zh")
    return language


def count_words(text: str) -> int:
    """The length of a text in the budget's unit: words, as white space separates them.

    Where a script has no spaces, a word is two Chinese or Japanese characters, or five Thai ones.
    """
    words = text.split()
    if text.isascii() or max(text) < "\u0e00":
        return len(words)
    return sum(1 if word.isascii() else _words_in_run(word) for word in words)


def _words_in_run(run: str) -> int:
    rest, dense = re.subn(f"[{HAN}{HIRAGANA}{KATAKANA}]", " ", run)
    rest, sparse = re.subn(f"[{SOUTHEAST_ASIAN}]", " ", rest)
    if not dense and not sparse:
        return 1
    return math.ceil(dense / 2 + sparse / 5) + len(re.findall(r"\w[\w.]*", rest))


def _sample(documents: Sequence[Document]) -> str:
    """The middles of evenly spaced documents, since openings hold menus and names."""
    chosen = documents[:: len(documents) // _SAMPLED_DOCUMENTS + 1]
    size = _SAMPLED_CHARACTERS // max(len(chosen), 1)
    starts = [max(len(document.text) - size, 0) // 2 for document in chosen]
    parts = (document.text[start : start + size] for document, start in zip(chosen, starts, strict=True))
    return unicodedata.normalize("NFC", " ".join(parts))


def _main_script(sample: str) -> str:
    scripts = Counter({"LATIN": 0})
    for character, count in Counter(sample).items():
        if character.isalpha():
            scripts[re.split("[ -]", unicodedata.name(character, ""))[0]] += count
    kana = scripts.pop("HIRAGANA", 0) + scripts.pop("KATAKANA", 0)
    han = scripts.pop("CJK", 0)
    # One of these characters says as much as three letters.
    scripts["HIRAGANA" if kana > han / 10 else "CJK"] = 3 * (kana + han)
    scripts["HANGUL"] *= 3
    return max(scripts, key=scripts.__getitem__)
