# ruff: noqa: RUF001
"""The words for ropes, climbing gear and climbers, in each language of Kettlewright and Foundry's Cairn system.

They are searched for in a name that is in lower case and has no accents.
Every word that Kettlewright's own translations (its `app/translations`) give for its ropes and gear is among them.
"""

import re

from handhold.sheets.texts import unaccented


def _any_of(*, chinese: str, **languages: str) -> re.Pattern[str]:
    # Chinese has no spaces, so its words are found anywhere.
    return re.compile(unaccented(rf"\b(?:{'|'.join(languages.values())})\b|{chinese}"))


ROPE = _any_of(
    english="ropes?",
    danish=r"(klatre|silke|hampe)?reb|tov",
    french="cordes?",
    german=r"\w{0,12}seile?|strick",
    polish="lin[ay]",
    portuguese="cordas?",
    russian="вер[её]вк[аи]|канат",
    spanish="cuerdas?|sogas?",
    ukrainian="мотузк[аи]|мотузок|линва",
    chinese="[绳繩]",
)

GEAR = _any_of(
    english=(
        "grappl(ing|e)[ -]?hooks?|grapnels?|pitons?|crampons?|pulleys?|ice axes?|spiked boots|spike and cord"
        "|climb(ing|er.?s) (gear|kit|spikes?|claws?|harness|picks?|axes?|boots|gloves|tools|equipment)"
    ),
    danish="(entre|gribe|kaste)(hage|krog)|trisse|talje|pigstøvler|klatre(udstyr|pigge|grej)|pig og snor",
    french="grappins?|poulies?|piolet|bottes (cloutées|à pointes)|(matériel|pointes) d.escalade|pointe et corde",
    german=(
        "(enter|wurf|kletter)haken|flaschenzug|seilrolle|steigeisen|(nagel|stachel)(stiefel|schuhe)"
        "|stiefel mit (spikes|stacheln)|kletter(ausrüstung|eisen|nägel)|(nagel|haken|dorn) und (schnur|seil)"
    ),
    polish=(
        r"kotwiczka|hak z liną|bloczek|wielokrążek|krążek linowy|raki|kolczaste buty|buty z kolcami"
        r"|\w+ wspinaczkow\w+|(kolec|hak) i (linka|lina|sznur)"
    ),
    portuguese=r"arpéu|polias?|roldanas?|botas com (pontas|cravos)|(espigão|espinhos) e cordas?|\w+ de escalada",
    russian=(
        r"крюк.кошка|(абордажн|скальн|альпинистск)\w+ \w+|шкив|полиспаст"
        r"|шипованн\w+ (ботинки|сапоги)|клин и кабель"
    ),
    spanish=(
        r"garfios?|rezón|poleas?|crampones|botas (con|de) (clavos|pinchos|púas)|\w+ de escalada"
        "|(clavo|estaca|pincho) y (cuerda|cordel)"
    ),
    ukrainian=(
        r"гак.кішка|(абордажн|скельн|альпіністськ)\w+ \w+|шків|поліспаст"
        r"|шипован\w+ (черевики|чоботи)|костиль і шнур"
    ),
    chinese="抓钩|爪钩|钩爪|滑轮|岩钉|钉靴|攀[爬登岩](工具|装备|钉)",
)

SKILL = _any_of(
    english="climb(er|ing)|mountaineer(ing)?|alpinist|acrobat(ics)?|burglar|steeplejack",
    danish="klatrer|bjergbestiger|indbrudstyv",
    french="grimpeu(r|se)|alpiniste|acrobate|cambrioleu(r|se)",
    german="kletterer|(bergsteiger|akrobat|einbrecher)(in)?",
    polish="wspinacz|akrobat(a|ka)|włamywacz(ka)?",
    portuguese="(escalador|arrombador)a?|montanhista",
    russian="(скалолаз|альпинист|акробат)(ка)?",
    spanish="trepadora?|alpinista|acróbata",
    ukrainian="(скелелаз|альпініст)(ка)?",
    chinese="登山者|攀岩者|杂技|飞贼",
)

# A spell such as Animate Rope is not a rope.
SPELL = _any_of(
    english="spell ?book|scroll",
    danish="tryllebog|skriftrulle",
    french="grimoire|parchemin",
    german="zauberbuch|schriftrolle",
    polish="księga (zaklęć|czarów|za? zaklęciem)|zwój (zaklęcia|czaru)",
    portuguese="grimório|livro de (magias?|feitiços?)|pergaminho",
    russian="книга заклинаний|свиток",
    spanish="libro de (hechizos|conjuros)|pergamino",
    ukrainian="книга заклять|сувій",
    chinese="法术书|卷轴",
)
