"""With default settings, nothing that identifies a person gets into a model or a report."""

import base64
import contextlib
import gzip
import random
import re
import zipfile
import zlib
from pathlib import Path

import pandas as pd

THEMES = ["parcel courier late delivery", "card refund bank payment", "password login app screen"]


def planted(rows=240):
    """A table, and the strings in it that must not get out."""
    rng, records = random.Random(0), []
    for i in range(rows):
        word = "".join(rng.choices("bcdfgkqxz", k=9))
        email, phone = f"m{word}@example.org", f"+44 7700 9{rng.randrange(10**5):05}"
        words = " ".join(rng.sample(THEMES[i % 3].split(), 4))
        records.append(
            {
                "customer": f"Maria O{word}",
                "name": f"Xan K{word}",
                "email": email,
                "reach": phone,
                "dob": f"{1940 + i % 60}-{1 + i % 12:02}-{1 + i % 28:02}",
                "salary": str(7_300_000 + 137 * i),
                "assignee": ["Tom Zzyzx", "Ann Qwrtp"][i % 2],
                "title": f"About order {word}",
                "agent note": ["is in hospital this week", "owes us money again"][i % 2],
                "region": ["Northmoor", "Southmoor"][i % 2],
                "message": f"The {words} n{word}" + f", so ring {phone} or {email}" * (i % 4 == 0),
            }
        )
    table = pd.DataFrame(records)
    secrets = set(table.drop(columns="region").to_numpy().ravel())
    secrets |= {cell[-9:] for cell in table["title"]} | {cell[-6:] for cell in table["reach"]}
    return table, secrets


def unpacked(path):
    """The file's bytes, and all that they unzip or decode to."""
    parts = [Path(path).read_bytes()]
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            parts = [archive.read(name) for name in archive.namelist()]
    for run in re.findall(rb"[A-Za-z0-9+/]{40,}=*", b"\n".join(parts)):
        with contextlib.suppress(ValueError):
            parts.append(decoded := base64.b64decode(run))
            for unpack in (gzip.decompress, zlib.decompress, lambda b: zlib.decompress(b, -15)):
                with contextlib.suppress(OSError, EOFError, zlib.error):
                    parts.append(unpack(decoded))
    return b"\n".join(parts).replace(b"\0", b"").lower()  # NumPy's strings have 4 bytes a letter.


def found(secrets, path):
    content = unpacked(path)
    present = {s: re.escape(s.lower().encode()) for s in secrets if s.lower().encode() in content}
    return {s for s, pattern in present.items() if re.search(rb"(?<![\d.])" + pattern, content)}


def test_a_default_model_and_report_hold_no_personal_data(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table, secrets = planted()
    table.to_csv("t.csv", index=False)
    for command in ("fit t.csv -o m.ctree", "report m.ctree -o r.html"):
        code, _, err = cli("features", *command.split())
        assert code == 0, err
    assert found(secrets, "m.ctree") == found(secrets, "r.html") == set()
    assert found({"Northmoor"}, "r.html")

    # The same search finds what the user does ask for.
    for command in ("fit t.csv --name email -o m.ctree", "report m.ctree --texts -o r.html"):
        assert cli("features", *command.split())[0] == 0
    assert found(secrets, "m.ctree") >= set(table["email"])
    assert found(secrets, "r.html") >= set(table["message"][1::4])


def test_surnames_under_a_bare_header_stay_in_the_table(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = planted()[0][["name", "message"]].replace({"Xan ": "", ", so ring.*": ""}, regex=True)
    table.to_csv("t.csv", index=False)
    assert cli("features", "fit", "t.csv", "-o", "m.ctree")[0] == 0
    assert found(set(table["name"]), "m.ctree") == set()
    assert table["name"][0] in cli("features", "scores", "m.ctree")[1]


def test_every_output_follows_a_table_that_was_redacted_and_recoded(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table, _ = planted()
    table.to_csv("t.csv", index=False)
    assert cli("features", "fit", "t.csv", "--name", "customer", "-o", "m.ctree")[0] == 0
    regions = table["region"].map({"Northmoor": "Highland", "Southmoor": "Lowland"})
    table.assign(customer="removed", region=regions).to_csv("t.csv", index=False)
    shown = {}
    for command in ("tag m.ctree", "compare m.ctree --by region", "find m.ctree 1"):
        code, shown[command], err = cli("features", *command.split(), "--format", "csv")
        assert code == 0, err
    assert cli("features", "report", "m.ctree", "--names", "-o", "r.html")[0] == 0
    for text in [*map(str.lower, shown.values()), unpacked("r.html").decode(errors="ignore")]:
        assert "highland" in text
        assert not any(old.lower() in text for old in ["Northmoor", *table["customer"]])
