"""The rows of src/system/locale/tables/regions.inc, in the order that conventions.c reads them."""

# Babel is only installed to run this.
# mypy: disable-error-code="import"

import datetime
import re
from collections.abc import Iterator
from typing import Any

import babel
import babel.numbers

NAMES = """af_ZA am_ET be_BY bg_BG ca_ES cs_CZ da_DK de_AT de_CH de_DE el_GR en_AU en_CA en_GB en_HK
    en_IE en_IN en_NZ en_PH en_SG en_US en_ZA es_AR es_CR es_ES es_MX et_EE eu_ES fi_FI fr_BE fr_CA
    fr_CH fr_FR he_IL hi_IN hr_HR hu_HU hy_AM is_IS it_CH it_IT ja_JP kk_KZ ko_KR lt_LT lv_LV nb_NO
    nl_BE nl_NL nn_NO no_NO pl_PL pt_BR pt_PT ro_RO ru_RU sk_SK sl_SI sr_RS sv_SE tr_TR uk_UA zh_CN
    zh_HK zh_TW""".split()
CURRENCY_DATE = datetime.date(2025, 5, 1)


def quoted(text: str) -> str:
    return '"' + text.replace('"', r'\"').replace("??", r"?\?") + '"'


def visible(text: str) -> str:
    return re.sub("[\u200e\u200f]", "", text)


def money(locale: Any) -> tuple[list[str], str]:
    """The currency's names, and its fraction digits and layout as numbers."""
    code = babel.numbers.get_territory_currencies(locale.territory, CURRENCY_DATE)[-1]
    symbol = babel.numbers.get_currency_symbol(code, locale)
    pattern = visible(locale.currency_formats["standard"].pattern.split(";")[0])
    precedes = pattern.startswith("¤")
    layout = f"{babel.numbers.get_currency_precision(code)}, {int(precedes)}, {int(chr(0xa0) in pattern)}"
    return [f"{code} ", ("-" if precedes else "+") + symbol], layout


def calendar(locale: Any) -> list[str]:
    date = visible(locale.date_formats["short"].pattern).replace("'", "")
    date = re.sub("y+|M+|d+", lambda field: {"y": "%Y", "M": "%m", "d": "%d"}[field[0][0]], date)
    month_first = date.index("%m") < date.index("%d")
    periods = locale.day_periods["format"]["abbreviated"]
    texts = ["%a %b %e %X %Y" if month_first else "%a %e %b %X %Y", date, "%H:%M:%S", "%I:%M:%S %p",
             periods["am"], periods["pm"]]
    for width in ("wide", "abbreviated"):
        texts += [locale.days["format"][width][day] for day in (6, 0, 1, 2, 3, 4, 5)]
    for width in ("wide", "abbreviated"):
        texts += [locale.months["format"][width][month] for month in range(1, 13)]
    return [*texts, "md" if month_first else "dm"]


def rows() -> Iterator[str]:
    for name in NAMES:
        locale = babel.Locale.parse(name.replace("no_", "nb_"))
        currency, layout = money(locale)
        point, separator = babel.numbers.get_decimal_symbol(locale), babel.numbers.get_group_symbol(locale)
        texts = "|".join(currency + calendar(locale)).replace("|", r"\000")
        yield f'{{"{name}", {quoted(point)}, {quoted(separator)}, {layout}, {quoted(visible(texts))}}},'
