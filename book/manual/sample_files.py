"""Write the files that the manual's examples read, into the working folder.

All are made up, from random words. They show what the commands do, and say nothing of quality.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

THEMES = {
    "comedy": "comedy,jokes,laugh,gags,spoof,farce",
    "horror": "gore,zombie,scream,blood,ghost,slasher",
    "sci-fi": "time travel,robot,planet,alien,spaceship,laser",
    "war": "soldiers,battle,army,trench,tank,sergeant",
}
SHOP = {
    "product": "seating tool fruit clothing",
    "seating": "chair sofa bench armchair couch",
    "tool": "hammer saw drill wrench chisel pliers banana",
    "fruit": "apple pear plum cherry mango peach",
    "clothing": "shirt coat sock skirt jacket scarf",
}


def films(seed: int = 0) -> str:
    """Return a table of 200 films, each a mixture of the themes."""
    rng = np.random.default_rng(seed)
    shares = rng.dirichlet([0.4] * len(THEMES), 200)
    reviews = [
        ", ".join(rng.choice(THEMES[t].split(",")) for t in rng.choice(list(THEMES), 25, p=row))
        for row in shares
    ]
    titles = ["Alien", *(f"Film {i}" for i in range(199))]
    genres = np.array(list(THEMES))[shares.argmax(axis=1)]
    table = pd.DataFrame({"title": titles, "review": reviews, "genre": genres})
    table["released"] = np.datetime64("2023-01-01") + rng.integers(0, 730, len(table))
    return table.to_csv(index=False, lineterminator="\n")


def shop_files() -> dict[str, str]:
    """Return a shop's taxonomy and the other files that is-a's examples read, by name."""
    links = [(child, parent) for parent, children in SHOP.items() for child in children.split()]
    rng, words = np.random.default_rng(0), sorted({word for link in links for word in link})
    lines = {
        "shop.csv": ["child,parent", *map(",".join, links)],
        "decisions.csv": ["term,parent", "stool,seating"],
        "terms.txt": words,
        "items.csv": [
            "sku,description",
            "A1,Cordless 18V drill with two batteries",
            "A2,Ripe Alphonso mangoes",
            "A3,Three-seat leather sofa",
            "A4,Woollen winter scarf",
        ],
        "supplier.csv": [
            "child,parent",
            "hand tools,tools",
            "claw hammers,hand tools",
            "power drills,tools",
            "apples,fruits",
            "apricots,fruits",
        ],
        "manuals.txt": [" ".join(rng.choice(words, 20)) for _ in range(300)],
        "glove.txt": [" ".join([w, *map(str, rng.normal(size=8).round(3))]) for w in words],
    }
    return {name: "\n".join(content) + "\n" for name, content in lines.items()}


if __name__ == "__main__":
    for name, content in {"films.csv": films(), "new-films.csv": films(1), **shop_files()}.items():
        if Path(name).exists():
            print(f"Kept your {name}", file=sys.stderr)
        else:
            Path(name).write_text(content, "utf-8")
            print(f"Wrote {name}", file=sys.stderr)
