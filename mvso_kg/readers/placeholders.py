"""Patterns for cells that look like values and are none."""

FORMULA_ERROR = (
    r"^(#(N/A|N/D|N/B|NV|Н/Д|YOK|##+)|Err:\d{3}|Loading(\.\.\.|…)"
    r"|#[¡¿]?(REF|VALUE|DIV/0|NAME|NUM|NULL|SPILL|CALC|ERROR|FIELD|BLOCKED|BUSY|CONNECT"
    r"|BEZUG|WERT|ZAHL|VALEUR|NOM|NOMBRE|VALOR|VALORE|NOME|RIF|VERW|WAARDE|NAAM|DEEL/0"
    r"|ARG|ADR|NAZWA|DZIEL/0|ЗНАЧ|ССЫЛКА|ИМЯ|ДЕЛ/0|DEĞER|BAŞV|AD)[!?])$"
)
"""What a spreadsheet shows, in its own language, where a formula failed."""

MISSING = r"^(NA|N/A|n/a|NaN|NULL|<NA>|\\N)$"
"""How R, pandas and databases write an empty cell."""

NO_VALUE = (
    r"(?i)^(n[./]?a\.?|nan|null|none|nil|undefined|unknown|missing|tbd|todo|<na>|\\n|[-–—?.]+)$"
)
"""The same as people type it. Some of these are words, so this is not for a column of words."""

SUMMARY = (
    r"(?i)^((grand |sub-?)?totals?|sum|average|avg|mean|median|count|summe|gesamt(ergebnis)?"
    r"|ergebnis|mittelwert|somme|moyenne|total général|suma|promedio|totale|somma|totaal|razem"
    r"|toplam|итого?|всего|合计|总计|المجموع|جمع)\s*:?$"
)
"""The label of a row that sums up the others."""
