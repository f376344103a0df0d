"""The demo: a made-up survey of hotel guests."""

from pathlib import Path

from conceptree.io.tables import Entities, read_entities


def demo_entities() -> Entities:
    """Return 900 made-up comments of hotel guests, which need no download.

    The other columns are `hotel`, `date`, `rating` and `codes`, the themes that each comment was
    made from. A language model wrote the sentences, so they are tidier than real ones: the demo
    shows what the commands do, and not how well. Noise is planted in the city hotel, and trouble
    with the wifi from September on.
    """
    return read_entities(Path(__file__).with_name("hotels.csv"), text="comment")
