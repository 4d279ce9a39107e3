"""Common adjectives, nouns and opposites in several languages, model-labelled.

The first two lists only have to show which way "adjective" lies from "noun" among the vectors;
the source's own words then refine that direction.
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

OPPOSITES = [
    pair.split("/")
    for pair in """
    happy/sad good/bad beautiful/ugly clean/dirty healthy/sick rich/poor living/dead safe/dangerous
    calm/angry tasty/rotten old/young old/new ancient/modern big/small hot/cold warm/cool wet/dry
    high/low long/short wide/narrow fat/thin heavy/light strong/weak hard/soft fast/slow bright/dark
    sunny/cloudy loud/quiet full/empty open/closed real/fake natural/artificial wild/domestic
    indoor/outdoor early/late first/last sweet/bitter cheap/expensive urban/rural public/private
    """.split()  # noqa: SIM905
]
