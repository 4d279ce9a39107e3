"""Plutchik's wheel: eight families of emotion, each from its most intense form to its mildest."""

FAMILIES = (
    ("ecstasy", "joy", "serenity"),
    ("admiration", "trust", "acceptance"),
    ("terror", "fear", "apprehension"),
    ("amazement", "surprise", "distraction"),
    ("grief", "sadness", "pensiveness"),
    ("loathing", "disgust", "boredom"),
    ("rage", "anger", "annoyance"),
    ("vigilance", "anticipation", "interest"),
)

EMOTIONS = tuple(emotion for family in FAMILIES for emotion in family)
