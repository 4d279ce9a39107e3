"""The default of each setting, shared by the library, the API and the command line.

This module imports no library, so that `--help` can show the values and stay quick.
"""

from typing import Final

SEED = 0
ENCODER = "best"
SENTIMENT_SOURCE: Final = "lexicon"
REQUEST_DELAY = 1.0
"""Seconds between requests to a host."""

REVIEW_ROWS = 100
KEPT_REVISIONS = 100

# embed
WINDOW = 5
DIMENSIONS = 300
MIN_COUNT = 5
SKIP_GRAM_EPOCHS = 5
SKIP_GRAM_WORKERS = 1

# match and cluster
LINK_THRESHOLD = 0.6
LINK_MARGIN = 0.15
EMBEDDING = "default"
"""The name of the embedding that `build` makes."""
MIN_CLUSTER_SIZE = 2

# search, query, validate and release
SEARCH_LIMIT = 10
QUERY_ENGINE = "cypher"
FAIL_ON: Final = "error"

# describe and detect
DESCRIBE_TOP = 5
DESCRIBE_MIN_SCORE = 0.0
DETECT_TOP = 3
DETECT_MIN_SCORE = 0.01

# train
DETECTOR_MODEL = "head"
MIN_IMAGES = 125
CNN_EPOCHS = 6
HEAD_EPOCHS = 5
"""The fewest. A head with few photos gets more."""
BATCH = 32
LEARNING_RATE = 0.001

# tag, discover and crawl, as in the 2015 paper
TAGGER: Final = "auto"
ENGLISH_FREQUENCY = 40
MIN_UPLOADERS = 3
PER_ADJECTIVE = 100
PHOTOS_PER_ANP = 1000
PHOTOS_PER_EMOTION = 50_000
PER_UPLOADER = 20
SMOOTHING = 0.05

# serve
HOST = "127.0.0.1"
PORT = 8000
QUERY_SECONDS = 30
QUERY_ROWS = 100_000
QUERY_MEGABYTES = 1024
QUERY_WORKERS = 4
UPLOAD_MEGABYTES = 25
