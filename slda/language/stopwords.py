"""Words that carry no topic."""

from functools import cache

# Packaged English lists drop content words such as "fire", "million" and "bill".
_ENGLISH = """
    a an the this that these those some any each every either neither both all few many much more most
    other others another such no nor not only own same several
    i me my myself we us our ours ourselves you your yours yourself yourselves he him his himself she
    her hers herself it its itself they them their theirs themselves
    someone something anyone anything everyone everything nothing somebody anybody everybody
    what which who whom whose when where why how whether whatever
    am is are was were be been being have has had having do does did doing done
    can cannot could may might must shall should will would ought
    and but or if because as until while although though unless since so than then thus yet however
    of at by for with about against between among into onto through during before after above below
    to from up down in out on off over under upon within without across along around toward towards
    via per again further once here there too very just also even ever still already quite rather now
    said say says mr mrs ms
    s t d ll m re ve n don doesn didn isn aren wasn weren hasn haven hadn couldn shouldn wouldn mustn
    ain
    uh um uhm er erm ah oh eh hm hmm mm mmm mhm huh yeah yep yes okay ok kay gonna wanna gotta kinda
    sorta really actually basically maybe
"""
ENGLISH = frozenset(_ENGLISH.split())

_LIST_NAMES = {"nb": "no", "nn": "no", "fil": "tl"}


@cache
def stop_words(language: str) -> frozenset[str]:
    """The language's stop words in lower case; none if no list covers it."""
    if language == "en":
        return ENGLISH
    import stopwordsiso

    return frozenset(word.lower() for word in stopwordsiso.stopwords(_LIST_NAMES.get(language, language)))
