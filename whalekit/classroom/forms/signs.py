"""What a cell looks like, and what a heading hints at. Each is only evidence for a proposal."""

import re

from whalekit.core import text

TIME = re.compile(
    r"\d{1,4}[-/.年] ?\d\d?[-/.月] ?\d{1,4}|\d:\d\d:\d\d|^\w{3,9}\.? \d\d?,? \d{4}"
    r"|^(\w+,? )?\d\d?\.? (de )?\w{3,12}\.? (de )?\d{4}"
)
EMAIL = re.compile(r"[^\s@]@[^\s@]+\.\w")
PERCENT = re.compile(r"^[\d.,]+ ?%$|^0\.\d+$")
NOBODY = re.compile(
    r"an[oó]n[yiî]?m|^anon$|^(guest|gast|n/?a|none|unknown|unregistered|\W*)$|匿名|익명|анон"
    r"|^(iphone|ipad|android|(zoom )?user|idk|prefer not\b.*)$"
)
PREVIEW = re.compile(r"(survey )?preview|survey test|test student|student, test|spam")

_ROUND = r"\b(?:round|runde|ronde|ronda|rodada|runda|turno|tour|manche|раунд)|ラウンド|回合|轮次|輪次|라운드"
_NUMBERED_ROUND = re.compile(
    rf"(?:{_ROUND})[ #]*(\d{{1,2}})\b|第(\d{{1,2}})[回轮輪ラ]|(\d{{1,2}})(?:st|nd|rd|th|\.)? ?(?:{_ROUND})"
)
# The first that a heading matches is its hint.
_HINTS = {
    "tool": r"^(points|feedback|punkte) - |\[(score|feedback)\]|^(total )?(score|points)\b"
    r"|^n (in)?correct|^attempt|^(poll|quiz|course|topic)( name)?$|^(user language|distribution channel)$"
    r"|\b(ip|response|section|course|meeting|webinar) ?(sis )?(id|address)\b"
    r"|^(finished|progress|status|via|grade.*|duration.*|time taken|row)$"
    r"|^(your )?(group|team) (member|partner)|^gruppenmitglied",
    "round": rf"(?:{_ROUND})\b|ラウンド|回合|轮|輪|라운드",
    "section": r"\b(section|class|tutorial|recitation|klasse|klas|kurs|classe|clase|secci[oó]n)\b"
    r"|sezione|turma|seminar|sektion|クラス|セクション|班|분반|класс",
    "group": r"\b(group|groupe|grupo|grupa|groep|gruppo|session)\b|gruppe|групп|組|组",
    "id": r"\b(e ?-?mail|user ?name|login|id|voter|respondent|(student|roll) (number|no))\b"
    r"|matri[ck]|benutzer|学籍|学生番号|學號|学号|학번",
    "count": r"^(count|votes|tally|students|total|responses|number( of .*)?|n|frequency)$"
    r"|^(anzahl|stimmen|votos)$|人数|人數|票",
    "answer": r"\b(answers?|choices?|decision|response|vote|option|antwort|réponse|respuesta)\b"
    r"|回答|答案|응답",
    "name": r"name\b|\b(student|participant|nom|prénom|nombre|apellidos?|nome|naam|navn|namn|imię|имя)\b"
    r"|名前|氏名|姓名|이름",
    "time": r"\b(time ?stamp|time|date|submitted|created)\b",
    "question": r"^(question|frage|pregunta|質問|问题|問題)s?$",
}
ASIDE = re.compile(
    r"consent|agree|terms|privacy|permission|einverst|einwillig|同意|동의"
    r"|\b(guess|predict|think|others|why|classmates|majority|most (of|people|students))\b"
)
"""In the heading of a question that is asked beside the lesson's own."""


def plain(heading: str) -> str:
    """`RecipientEmail` and `sis_id` as words."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text.tidy(heading[:300])).casefold()


def hint(heading: str) -> str:
    """A long question may mention a class or a name without asking for one."""
    words = plain(heading)
    is_long = len(re.split(r"[?(]", words)[0].split()) > 8 or ASIDE.search(words) or "how many" in words
    return next(
        (
            kind
            for kind, pattern in _HINTS.items()
            if re.search(pattern, words) and (kind == "tool" or not is_long)
        ),
        "",
    )


def is_a_question(heading: str) -> bool:
    return bool(re.search("[?？؟]|か。?$", heading))


def round_named(heading: str) -> tuple[int | None, str]:
    """The round that a heading such as `Your choice [Round 2]` names, and the heading without it."""
    words = plain(heading)
    if not (found := _NUMBERED_ROUND.search(words)):
        return None, words
    return int("".join(found.groups(""))), text.fold(words.replace(found[0], "")).strip("[]() ")


def looks_like_a_name(cell: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d_]+(?:,? [^\W\d_]+|[-'’.][^\W\d_]*){0,4}", cell[:60])) and (
        cell[:1].isupper() and cell.split()[-1][:1].isupper()
        if cell.lower() != cell.upper()
        else len(cell) < 7
    )
