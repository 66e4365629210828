"""Tags whose own words fall short of saying that the data is sensitive. Each is `name=value`."""

import re

_DOUBTS = {
    "the tag may say that it does not apply": r"""
        (?: ^ | (?:class\w*|category|sensitivity) [=:] \s* ) (?:not?|formerly|previously) [ _-]
        | [=:] \s* (?: (?:not|never|no[ _-]longer) [ _-] (?!(?:for|to)[ _-]) | out[ _-]of[ _-]scope
                     | false[ _-]positive )
        | [=:] \s* (?: exempt(?:ed|ion)? | exception | waive[dr] | removed | ignored?
                     | anonymi[sz]ed | de-?identified
                     | (?:declin|deni|deprecat|disabl|exclud|reject|retir|revok|skipp)ed
                     | inactive | optional | un(?:necessary|needed) | clean | safe ) =?$
        | = (?: ne[eijm]?n? | nie | n[aã]o | nu | ei | hay.r | tidak | falsch | faux | falso
              | нет | όχι | いいえ | 否 | 아니[요오] ) =?$""",
    "the tag's value is undecided": r"""
        \{[{%] | = \s* (?: \[\] | \{\} | -+ | nan ) =?$
        | [=:] \s* (?: todo|unsure|unknown|pending
                     | (?:un|not[ _-]) (?:reviewed|classified) ) =?$
        | (?:to[ _-]be[ _-]|un) (?:confirmed|decided|determined|verified)
        | \? \)? =?$
        | (?<![a-z]) (?: tb[acd] | (?:possib|probab)l[ey] | potential(?:ly)? | likely | maybe
                       | perhaps | suspected | suggested | assumed | provisional | tentative
                       | to[ _-] (?:check|confirm|review|verify) ) (?![a-z])
        | (?: ^ | [ (_-] ) (?:candidate|proposed|pending|draft) \)? =$
        | ^ (?:proposed|draft) [ _-]""",
}
_LISTS_COLUMNS = re.compile(r"(?i)[^=]*[ _-](?:columns|fields)=(?!(?:true|yes|1)$)[^=]")
_PUBLIC = re.compile(
    r"(?i)(?:(?:data[ _-]?)?(?:class\w*|sensitivity|confidentiality|category|level)[=:.]\s*)?"
    r"(?:public|unrestricted|no[nt][ _-]?(?:sensitive|personal|pii))"
)


def doubt_in(tag: str) -> str:
    """Empty if there is none."""
    flags = re.IGNORECASE | re.VERBOSE
    return next((why for why, pattern in _DOUBTS.items() if re.search(pattern, tag, flags)), "")


def lists_columns(tag: str) -> bool:
    """As `pii_columns=phone` does, on a table."""
    return bool(_LISTS_COLUMNS.match(tag))


def says_public(tag: str) -> bool:
    """Beside a sensitive tag, one of the two is out of date."""
    return bool(_PUBLIC.fullmatch(tag))
