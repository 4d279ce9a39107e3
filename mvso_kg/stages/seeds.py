"""Common adjectives and nouns in several languages, model-labelled.

They only have to point a multilingual encoder's vectors from "noun" towards "adjective"; the
source's own words then refine that direction.
"""

ADJECTIVES = """
    big small old new beautiful ugly happy sad cold hot dark bright wild quiet dirty famous
    red green wooden broken abandoned natural urban ancient funny dangerous tasty empty
    pequeño hermosa viejo oscura tranquilo histórico abandonada feliz
    piccola vecchio bellissimo fredda selvaggio naturale antica
    petit vieille joli heureux sauvage magnifique ancienne
    kleiner alte schönes dunkle verlassene lustiger mooie oude grote
    красивый старая большое тёмный piękny stara mały güzel eski küçük
    جميل قديمة كبير زیبا بزرگ 美丽 古老 快乐 小
""".split()  # noqa: SIM905

NOUNS = """
    dog house tree girl man city street sky water food car flower night light music love
    beach mountain church window face eyes animals life art weather friends building
    perro ciudad árbol mujer noche comida paisaje calles
    gatto strada fiori ragazza cielo montagna chiesa
    chien maison arbre femme lumière voiture yeux
    hund kirche bäume mädchen wetter landschaft huis bloemen gebouw
    собака город дерево небо pies miasto kościół köpek şehir deniz
    بيت سيارة سماء خانه دختر 城市 女孩 天空 花
""".split()  # noqa: SIM905
